package io.brokerbench.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.brokerbench.driver.BrokerException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The HTTP API of the management plug-in, for what AMQP cannot do: policies, lists, and a queue's copies. */
final class Management {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final int LARGEST_PAGE = 500;
    private static final Pattern FORM =
            Pattern.compile("(?i)(https?://)(?:([^:@/]*):([^@/]*)@)?([^@/?#\\s]+(?:/[^@?#\\s]*?)??)(?:/api)?/*");

    private final String base;
    private final String authorization;
    private final String virtualHost;

    private Management(String base, String user, String password, String virtualHost) {
        this.base = base;
        this.authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        this.virtualHost = Endpoint.encode(virtualHost);
    }

    /**
     * @param node gives the virtual host, and the account unless the URL has one
     * @throws IllegalArgumentException with what is wrong, in words that repeat nothing of the URL
     */
    static Management parse(String url, Endpoint node) {
        Matcher parts = FORM.matcher(url.strip());
        if (!parts.matches() || !isUrl(parts.group(1) + parts.group(4))) {
            throw new IllegalArgumentException("must look like http://HOST:15672 or https://USER:PASSWORD@HOST:15671");
        }
        return new Management(
                parts.group(1) + parts.group(4),
                Endpoint.decode(parts.group(2), node.user()),
                Endpoint.decode(parts.group(3), node.password()),
                node.virtualHost());
    }

    JsonNode nodes() {
        return request("GET", "nodes?columns=name,running", null);
    }

    JsonNode queue(String name) {
        return request("GET", path("queues", name), null);
    }

    /** The node that holds each queue or its leader, by the queue's name. */
    Map<String, String> queueNodes() {
        String route = "queues/" + virtualHost + "?columns=name,node";
        JsonNode queues = request("GET", route + "&disable_stats=true", null);
        if (queues.findValues("node").size() < queues.size()) {
            // A quorum queue's leader is among its statistics, which take the broker longer.
            queues = request("GET", route, null);
        }
        Map<String, String> nodes = new HashMap<>();
        for (JsonNode queue : queues) {
            if (queue.path("node").isTextual()) {
                nodes.put(queue.path("name").asText(), queue.path("node").asText());
            }
        }
        return nodes;
    }

    List<String> exchanges() {
        return request("GET", "exchanges/" + virtualHost + "?columns=name&disable_stats=true", null)
                .findValuesAsText("name");
    }

    /** A page at a time, because the statistics of thousands of queues take the broker long. */
    List<JsonNode> queuesContaining(String text) {
        List<JsonNode> queues = new ArrayList<>();
        for (int page = 1, pages = 1; page <= pages; page++) {
            JsonNode answer = request(
                    "GET",
                    "queues/" + virtualHost + "?columns=name,exclusive,consumers&name=" + Endpoint.encode(text)
                            + "&page_size=" + LARGEST_PAGE + "&page=" + page,
                    null);
            if (!answer.path("items").isArray()) {
                throw new BrokerException(
                        "RabbitMQ's management API at " + base + " lists no queues; check managementUrl");
            }
            answer.path("items").forEach(queues::add);
            pages = answer.path("page_count").asInt();
        }
        return queues;
    }

    /** What clients call their connections. Without the tag {@code monitoring} an account sees only its own. */
    List<String> connectionNames() {
        return request("GET", "connections?columns=client_properties.connection_name", null)
                .findValuesAsText("connection_name");
    }

    List<String> policies() {
        List<String> names = new ArrayList<>();
        request("GET", "policies/" + virtualHost, null)
                .forEach(policy -> names.add(policy.path("name").asText()));
        return names;
    }

    void putPolicy(String name, Map<String, Object> policy) {
        request("PUT", path("policies", name), policy);
    }

    void deletePolicy(String name) {
        request("DELETE", path("policies", name), null);
    }

    private String path(String kind, String name) {
        return kind + "/" + virtualHost + "/" + Endpoint.encode(name);
    }

    private JsonNode request(String method, String path, Map<String, Object> body) {
        String failure = "RabbitMQ's management API at " + base + ": cannot " + method + " /api/" + path + ": ";
        ObjectMapper json = new ObjectMapper();
        try {
            HttpURLConnection http = (HttpURLConnection)
                    URI.create(base + "/api/" + path).toURL().openConnection();
            http.setRequestMethod(method);
            http.setConnectTimeout(TIMEOUT_MILLIS);
            http.setReadTimeout(TIMEOUT_MILLIS);
            http.setInstanceFollowRedirects(false);
            http.setRequestProperty("Authorization", authorization);
            http.setRequestProperty("Accept", "application/json");
            http.setRequestProperty("Content-Type", "application/json");
            // A connection that is kept alive keeps a thread.
            http.setRequestProperty("Connection", "close");
            if (body != null) {
                http.setDoOutput(true);
                json.writeValue(http.getOutputStream(), body);
            }
            int status = http.getResponseCode();
            try (InputStream answer = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                byte[] bytes = answer == null ? new byte[0] : answer.readAllBytes();
                if (status / 100 == 2 || (status == HttpURLConnection.HTTP_NOT_FOUND && method.equals("DELETE"))) {
                    return json.readTree(bytes);
                }
                throw new BrokerException(failure + "HTTP " + status + reasonIn(json, bytes));
            }
        } catch (JsonProcessingException e) {
            throw new BrokerException(failure + "the answer is not JSON; check managementUrl");
        } catch (IOException e) {
            throw new BrokerException(failure + Failures.reason(e));
        }
    }

    private static String reasonIn(ObjectMapper json, byte[] answer) {
        try {
            String reason = json.readTree(answer).path("reason").asText();
            return reason.isEmpty() ? "" : ", " + reason.strip().replaceAll("\\s+", " ");
        } catch (IOException e) {
            return "";
        }
    }

    private static boolean isUrl(String text) {
        try {
            return new URI(text).toURL().getPort() <= 0xFFFF;
        } catch (URISyntaxException | IOException e) {
            return false;
        }
    }
}
