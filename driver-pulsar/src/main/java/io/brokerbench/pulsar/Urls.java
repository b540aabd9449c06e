package io.brokerbench.pulsar;

import io.brokerbench.driver.Settings;
import java.net.URL;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Pulsar's form of a URL, which may name several hosts: {@code pulsar://one:6650,two:6650}. */
final class Urls {
    static final List<String> HTTP = List.of("http", "https");
    static final List<String> SERVICE = List.of("pulsar", "pulsar+ssl", "http", "https");

    private static final Pattern URL = Pattern.compile("([a-z+]+)://([^/\\s]+)(?:/\\S*)?");
    private static final Pattern HOST = Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");

    private Urls() {}

    /** Refuses the key unless the URL has one of these schemes and well-formed hosts. */
    static String checked(Settings block, String key, String url, List<String> schemes) {
        List<String> hosts = hosts(url);
        if (hosts.isEmpty()
                || !hosts.stream().allMatch(Urls::isHost)
                || schemes.stream().noneMatch(scheme -> url.startsWith(scheme + "://"))) {
            block.reject(
                    key, key + " must be SCHEME://HOST:PORT with one of the schemes " + String.join(", ", schemes));
        }
        return url;
    }

    static List<String> hosts(String url) {
        Matcher parts = URL.matcher(url);
        return parts.matches() ? List.of(parts.group(2).split("[,;]", -1)) : List.of();
    }

    static boolean isTls(String url) {
        return url.startsWith("pulsar+ssl:") || url.startsWith("https:");
    }

    private static boolean isHost(String text) {
        Matcher host = HOST.matcher(text);
        return host.matches() && (host.group(1) == null || Integer.parseInt(host.group(1)) <= 65_535);
    }
}
