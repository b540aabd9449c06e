package io.brokerbench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secret values in some settings, and the means to keep them out of results and messages. */
public final class Secrets {
    /** What stands in place of a secret. */
    public static final String MASK = "********";

    // A key is judged by how it ends: "ssl.key.password" is a secret, "token.endpoint.url" is not.
    private static final String SECRET_ENDING =
            "(?:password|passwd|pwd|passphrase|(?<![a-z])pass|(?-i:Pass)|requirepass|secret|token"
                    + "|credential|authorization|cookie|(?:secret|access|private|api|master|account|keystore|signing)[._-]?key"
                    + "|access[._-]?key[._-]?id|jaas[._-]?config|user[._-]?info|connection[._-]?string"
                    + "|auth(?:entication)?[._-]?(?:data|param))s?";
    private static final String QUOTED_VALUE = "\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'";
    private static final Pattern SECRET_KEY =
            Pattern.compile("(?i)" + SECRET_ENDING + "$|^headers\\..*(?:auth|key|sig|session|team)");
    /** A secret inside a longer value: a JAAS option, a JSON field or a query parameter. */
    private static final Pattern SECRET_PART = Pattern.compile(
            "(?i)(?:" + SECRET_ENDING + "|(?<=[?&])(?:key|sig|signature|code)|\\buser_\\w++)[\"']?\\s*+[=:]\\s*+(?:"
                    + QUOTED_VALUE + "|([^\\s;,&\"']++))");
    /** The first form allows for a password that holds an unescaped slash or at sign. */
    private static final Pattern URL_CREDENTIALS = Pattern.compile("://([^/\\s:@]*+:(?:(?!://)\\S){0,512}|[^/\\s,]+)@");
    /** Shorter secrets are removed only as whole words, or "test" would be cut out of "latest". */
    static final int DISTINCTIVE_LENGTH = 8;

    private final List<Pattern> longestFirst;

    private Secrets(Set<String> values) {
        this.longestFirst = values.stream()
                .filter(value -> !value.isBlank() && !value.equals(MASK))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Secrets::patternOf)
                .toList();
    }

    /** A deep copy, in the same order, with {@link #MASK} in place of each secret. */
    public static Map<String, Object> mask(Map<String, Object> settings) {
        return maskBlock("", settings, false, secret -> {});
    }

    /** The secrets that {@link #mask} would hide. */
    public static Secrets in(Map<String, Object> settings) {
        Set<String> values = new HashSet<>();
        maskBlock("", settings, false, values::add);
        return new Secrets(values);
    }

    /** The text without these secrets, and without the credentials of any URL. Null gives "null". */
    public String redact(String text) {
        String redacted = String.valueOf(text);
        for (Pattern secret : longestFirst) {
            redacted = secret.matcher(redacted).replaceAll(MASK);
        }
        return maskGroups(URL_CREDENTIALS, redacted, secret -> {});
    }

    static boolean isSecretKey(String dottedKey) {
        return SECRET_KEY.matcher(dottedKey).find();
    }

    private static Map<String, Object> maskBlock(String path, Map<?, ?> block, boolean secret, Consumer<String> found) {
        Map<String, Object> copy = new LinkedHashMap<>();
        block.forEach((key, value) ->
                copy.put(String.valueOf(key), maskValue(path + key, value, secret || isSecretKey(path + key), found)));
        return copy;
    }

    private static Object maskValue(String key, Object value, boolean secret, Consumer<String> found) {
        if (value instanceof Map<?, ?> block) {
            return maskBlock(key + ".", block, secret, found);
        }
        if (value instanceof Collection<?> items) {
            List<Object> copy = new ArrayList<>();
            items.forEach(item -> copy.add(maskValue(key, item, secret, found)));
            return copy;
        }
        if (value == null || value instanceof Boolean || value.toString().isBlank()) {
            return value;
        }
        String text = value.toString();
        String partlyMasked = maskParts(text, found);
        if (secret) {
            found.accept(text.strip());
            return MASK;
        }
        return value instanceof String ? partlyMasked : value;
    }

    private static String maskParts(String text, Consumer<String> found) {
        String withoutCredentials = maskGroups(URL_CREDENTIALS, text, credentials -> {
            String password = credentials.substring(credentials.indexOf(':') + 1);
            List.of(credentials, password, urlDecoded(password)).forEach(found);
        });
        return maskGroups(SECRET_PART, withoutCredentials, part -> {
            found.accept(part);
            found.accept(part.replaceAll("\\\\(.)", "$1"));
        });
    }

    /** Masks, in each match, the one group that took part in it. */
    private static String maskGroups(Pattern pattern, String text, Consumer<String> found) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        Matcher match = pattern.matcher(text);
        while (match.find()) {
            for (int group = 1; group <= match.groupCount(); group++) {
                if (match.end(group) > match.start(group)) {
                    found.accept(match.group(group));
                    masked.append(text, copied, match.start(group)).append(MASK);
                    copied = match.end(group);
                }
            }
        }
        return masked.append(text, copied, text.length()).toString();
    }

    private static String urlDecoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }

    private static Pattern patternOf(String secret) {
        String literal = Pattern.quote(secret);
        return Pattern.compile(
                secret.length() < DISTINCTIVE_LENGTH ? "(?<!\\p{Alnum})" + literal + "(?!\\p{Alnum})" : literal);
    }
}
