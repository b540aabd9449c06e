package io.brokerbench.cli;

import io.brokerbench.result.Result;
import io.brokerbench.workload.DottedKeys;
import io.brokerbench.workload.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The stored settings that a rerun cannot take from a result, which may be a stranger's. */
final class RerunQuestions {
    static final String PAYLOAD_FILE = "payloadFile";
    static final String PAYLOAD_DIGEST = "payloadSha256";

    private static final Pattern ADDRESS_KEY =
            Pattern.compile("(?i)driver\\..*(servers|urls?|uris?|addr|address(es)?|brokers|hosts?|endpoints?)");
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)([\\w+]+://)?(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?(/[\\w%/.-]*)?");
    /** Sizes, switches and numbers can name no program. */
    private static final Pattern PLAIN_JVM_OPTION =
            Pattern.compile("-X(m[snx]|ss)\\d+\\w?|-XX:([+-]\\w+|\\w+=[\\d.]+\\w?)");

    private static final Pattern PROGRAM_KEY = Pattern.compile("(.*\\.)?(javaHome|jars|localServer)");

    /** A run stores blocks of properties key by key, so one that is a single text has been written by hand. */
    private static final Pattern ACTIVE_KEY = Pattern.compile(".*(Config|\\.config\\.providers.*|\\.jaas\\.config)");

    /** @param stored what the result has, to be shown; empty for a secret */
    record Question(String key, String what, Optional<String> stored) {
        boolean isSecret() {
            return stored.isEmpty();
        }
    }

    private RerunQuestions() {}

    /** @param localBroker whether the broker will be started here, which sets its own addresses */
    static List<Question> of(Result result, boolean localBroker) {
        Map<String, String> settings = DottedKeys.of("", result.settings().workload());
        boolean existingTopics = settings.keySet().stream().anyMatch(key -> key.startsWith("existing"));
        settings.putAll(DottedKeys.of("driver.", result.settings().driver()));
        List<Question> questions = new ArrayList<>();
        settings.forEach((key, value) -> {
            boolean ofLocalBroker = key.startsWith("driver.local.");
            boolean address = ADDRESS_KEY.matcher(key).matches() && !ofLocalBroker;
            if (value.isBlank() || (address && localBroker && !key.contains(".sasl."))) {
                return;
            }
            if (value.contains(Secrets.MASK)) {
                questions.add(new Question(key, address ? "an address with a secret" : "a secret", Optional.empty()));
            } else if (address && (existingTopics || !words(value).allMatch(LOOPBACK.asMatchPredicate()))) {
                questions.add(new Question(key, "an address", Optional.of(value)));
            } else if (key.equals(PAYLOAD_DIGEST)) {
                questions.add(new Question(
                        PAYLOAD_FILE,
                        "the path of the payload",
                        Optional.of("a file with the SHA-256 digest " + value)));
            } else if (PROGRAM_KEY.matcher(key).matches()
                    || (ofLocalBroker && value.contains("/"))
                    || (key.startsWith("driver.") && value.matches("(?s)(/|file:).*"))) {
                questions.add(new Question(key, "a path on this machine", Optional.of(value)));
            } else if (ACTIVE_KEY.matcher(key).matches()
                    || (key.endsWith(".jvmOptions") && !words(value).allMatch(PLAIN_JVM_OPTION.asMatchPredicate()))) {
                questions.add(new Question(key, "options that can run code", Optional.of(value)));
            }
        });
        return questions;
    }

    static boolean isLoopback(String address) {
        return LOOPBACK.matcher(address).matches();
    }

    private static Stream<String> words(String value) {
        return Stream.of(value.replaceAll("(?s)^\\[(?!:)(.*)]$", "$1").split("[\\s,;]+", -1));
    }
}
