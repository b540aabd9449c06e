package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Guarantees;
import io.brokerbench.driver.Guarantees.Promise;
import io.brokerbench.driver.Topology;
import io.brokerbench.tck.TestRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RedisConformanceIT extends NativeConformance {
    private static final Topology ONE_OF_EACH = new Topology(1, 1, 1, 1, 1, 100);

    RedisConformanceIT() {
        super(
                "redis",
                "redis-server",
                Map.of(
                        "local.brokerConfig",
                        "proto-max-bulk-len=1mb\nrequirepass=open-sesame\nappendonly=yes\nappendfsync=always",
                        "batchSize",
                        "20"));
    }

    @Override
    protected List<Map<String, String>> variants() {
        return List.of(Map.of(), Map.of("jedisPoolMaxTotal", "1", "maxLength", "100000", "redisUser", "default"));
    }

    @Override
    protected Map<String, String> keysFor(String address) {
        return Map.of("redisPort", address.substring(address.indexOf(':') + 1));
    }

    @Override
    protected Refusal refusal() {
        return new Refusal(Map.of(), 2_000_000);
    }

    @Test
    void fsyncIsReadBack() {
        try (TestRun run = broker().run(Map.of(), ONE_OF_EACH).start()) {
            assertThat(run.facts())
                    .isEqualTo(new BrokerFacts(
                            broker().running().version(), new Guarantees(1, 1, Promise.YES, Promise.YES, Promise.NO)));
        }
    }

    @Test
    void aWrongPasswordIsRefusedWithTheServersReasonAndNoPasswordIsShown() {
        assertThatThrownBy(broker().run(Map.of("redisPass", "not-this-one"), ONE_OF_EACH)::start)
                .hasMessageContaining("WRONGPASS")
                .hasMessageNotContaining("not-this-one");
        assertThat(broker().driver(Map.of()).shownSettings().toString()).doesNotContain("open-sesame");
    }
}
