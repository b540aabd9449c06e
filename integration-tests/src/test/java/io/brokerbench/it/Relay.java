package io.brokerbench.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands between the coordinator and a worker, where it sees each call and can lose or delay its reply. */
final class Relay implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final String worker;
    private final Meddler meddler;

    enum Fate {
        PASSED,
        /** The connection is closed in its place. */
        CUT,
        /** The caller hears nothing until it gives up. */
        SWALLOWED
    }

    interface Meddler {
        /** Hears the route and the body of a call, before the worker does. */
        void called(String call) throws Exception;

        /** Decides, once the worker has answered, and may take its time. */
        Fate replied() throws InterruptedException;
    }

    Relay(String worker, Meddler meddler) throws IOException {
        this.worker = worker;
        this.meddler = meddler;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                relay(exchange);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void relay(HttpExchange exchange) throws Exception {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String route = exchange.getRequestURI().getPath();
        meddler.called(route + " " + new String(body, UTF_8));
        var onward = (HttpURLConnection) URI.create(worker + route).toURL().openConnection(Proxy.NO_PROXY);
        if (body.length > 0) {
            onward.setRequestProperty("Content-Type", "application/json");
            onward.setDoOutput(true);
            try (OutputStream out = onward.getOutputStream()) {
                out.write(body);
            }
        }
        int status = onward.getResponseCode();
        byte[] reply;
        try (InputStream in = status < 400 ? onward.getInputStream() : onward.getErrorStream()) {
            reply = in.readAllBytes();
        }
        switch (meddler.replied()) {
            case PASSED -> {
                exchange.sendResponseHeaders(status, reply.length);
                exchange.getResponseBody().write(reply);
            }
            case CUT -> throw new IOException("cut");
            case SWALLOWED -> Thread.sleep(Long.MAX_VALUE);
        }
    }

    /** Refuses connections from now on, as the port of a dead worker does. */
    void refuse() {
        server.stop(0);
    }

    @Override
    public void close() {
        refuse();
        threads.shutdownNow();
    }
}
