package io.brokerbench.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.brokerbench.load.ClockOffset;
import io.brokerbench.protocol.Command;
import java.util.Objects;

/** The routes and bodies that server and client agree on. The first two routes are GET, the rest POST. */
final class Wire {
    static final String INFO = "/v1/info";
    static final String CLOCK = "/v1/clock";
    static final String BEGIN = "/v1/begin";
    static final String SUBMIT = "/v1/submit";
    static final String POLL = "/v1/poll";
    static final String END = "/v1/end";
    static final String JSON_TYPE = "application/json";
    static final int BUSY_STATUS = 423;
    static final int PREPARING_STATUS = 425;
    static final String TOKEN_PREFIX = "Bearer ";

    /** Unknown fields are skipped, so that a later version can add some. */
    static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .build();

    record Submit(String runId, int number, Command command) {
        Submit {
            Objects.requireNonNull(command, "command");
        }
    }

    record Poll(String runId, long nextTick, ClockOffset clockOffset) {
        Poll {
            Objects.requireNonNull(clockOffset, "clockOffset");
        }
    }

    record End(String runId) {}

    record Problem(String error) {}

    private Wire() {}
}
