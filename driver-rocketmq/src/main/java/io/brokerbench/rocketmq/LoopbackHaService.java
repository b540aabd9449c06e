package io.brokerbench.rocketmq;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.apache.rocketmq.store.DefaultMessageStore;
import org.apache.rocketmq.store.config.MessageStoreConfig;
import org.apache.rocketmq.store.ha.DefaultHAConnection;
import org.apache.rocketmq.store.ha.DefaultHAService;
import org.apache.rocketmq.store.ha.HAConnection;

/**
 * RocketMQ's replication service, listening on loopback: its own ignores {@code bindAddress}. This
 * runs inside a local broker, where no other class of the driver is to be found.
 */
public final class LoopbackHaService extends DefaultHAService {
    @Override
    public void init(DefaultMessageStore store) throws IOException {
        super.init(store);
        acceptSocketService = new Acceptor(store.getMessageStoreConfig());
        // The broker passes this setting on before there is a service to take it.
        updateHaMasterAddress(store.getMessageStoreConfig().getHaMasterAddress());
    }

    private final class Acceptor extends AcceptSocketService {
        private final int port;
        private final ServerSocketChannel listener = ServerSocketChannel.open();

        Acceptor(MessageStoreConfig config) throws IOException {
            super(config);
            port = config.getHaListenPort();
        }

        @Override
        public void beginAccept() throws IOException {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        }

        @Override
        public void run() {
            while (listener.isOpen()) {
                try {
                    HAConnection slave = createConnection(listener.accept());
                    addConnection(slave);
                    slave.start();
                } catch (IOException e) {
                    log.warn("No slave was accepted: {}", e.toString());
                }
            }
        }

        /** An interrupt closes the listener. */
        @Override
        public void shutdown(boolean interrupt) {
            super.shutdown(true);
        }

        @Override
        protected HAConnection createConnection(SocketChannel channel) throws IOException {
            return new DefaultHAConnection(LoopbackHaService.this, channel);
        }

        @Override
        public String getServiceName() {
            return "LoopbackHaAcceptor";
        }
    }
}
