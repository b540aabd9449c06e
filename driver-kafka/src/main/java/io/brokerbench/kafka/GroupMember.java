package io.brokerbench.kafka;

import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** One Kafka consumer and the thread that polls it. No other thread touches the client. */
final class GroupMember implements Consumer {
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);
    private static final byte[] NO_BYTES = {};

    private final KafkaConsumer<ByteBuffer, ByteBuffer> client;
    private final boolean commitsAutomatically;
    private final ConsumerSpec spec;
    private final MessageListener listener;
    private final Groups groups;
    private final SessionContext context;
    private final Commits commits;
    private final Thread thread;
    private volatile Standing standing = new Standing("", Set.of());
    private volatile boolean ready;
    private volatile boolean closing;
    private ClientCloser closer;

    /** Who the client is in its group, and the partitions in which it knows where to read. */
    private record Standing(String memberId, Set<TopicPartition> partitions) {}

    private GroupMember(
            KafkaSettings settings,
            String clientId,
            ConsumerSpec spec,
            MessageListener listener,
            Groups groups,
            SessionContext context) {
        this.client = new KafkaConsumer<>(settings.consumerProperties(clientId, Groups.id(spec), spec.member()));
        this.commitsAutomatically = settings.commitsAutomatically();
        this.spec = spec;
        this.listener = listener;
        this.groups = groups;
        this.context = context;
        this.commits = new Commits(client, context);
        this.thread = new Thread(this::run, clientId);
    }

    static GroupMember start(
            KafkaSettings settings,
            String clientId,
            ConsumerSpec spec,
            MessageListener listener,
            Groups groups,
            SessionContext context) {
        try {
            GroupMember member = new GroupMember(settings, clientId, spec, listener, groups, context);
            member.thread.setDaemon(true);
            member.thread.start();
            return member;
        } catch (KafkaException e) {
            throw Failures.cannot("create a Kafka consumer", e);
        }
    }

    @Override
    public boolean isReady() {
        Standing own = standing;
        if (!ready && !own.memberId().isEmpty()) {
            ready = own.partitions().equals(groups.settledAssignments(spec).get(own.memberId()));
        }
        return ready;
    }

    @Override
    public void close() {
        startClosing().await();
    }

    synchronized ClientCloser startClosing() {
        if (closer == null) {
            closing = true;
            closer = new ClientCloser(thread);
        }
        return closer;
    }

    private void run() {
        try {
            List<String> topics = spec.topics().stream().map(TopicSpec::name).toList();
            client.subscribe(topics, commits);
            while (!closing) {
                poll();
            }
        } catch (RuntimeException | Error e) {
            if (!closing) {
                context.fail(Failures.cannot("go on consuming in the Kafka group " + Groups.id(spec), e));
            }
        } finally {
            leave();
        }
    }

    private void poll() {
        ConsumerRecords<ByteBuffer, ByteBuffer> records = client.poll(POLL_TIMEOUT);
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
            if (record.value() == null) {
                listener.onMessage(record.partition(), NO_BYTES, 0, 0);
            } else {
                listener.onMessage(record.partition(), record.value());
            }
        }
        if (!commitsAutomatically) {
            commits.consumed(ClientCalls.nextOffsets(records));
        }
        if (!ready) {
            noteStanding();
        }
    }

    private void noteStanding() {
        Set<TopicPartition> partitions = Set.copyOf(client.assignment());
        String memberId = client.groupMetadata().memberId();
        if (standing.equals(new Standing(memberId, partitions))) {
            return;
        }
        try {
            for (TopicPartition partition : partitions) {
                client.position(partition, POLL_TIMEOUT);
            }
            standing = new Standing(memberId, partitions);
        } catch (TimeoutException | IllegalStateException e) {
            // An offset is still being looked up, or its partition has just gone to another member.
            standing = new Standing("", Set.of());
        }
    }

    private void leave() {
        commits.discard();
        try {
            ClientCalls.leaveAndClose(client, CLOSE_TIMEOUT);
        } catch (KafkaException e) {
            // The client has released its connections anyway, and the broker expires a silent member.
        }
    }
}
