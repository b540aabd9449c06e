package io.brokerbench.speed;

import io.brokerbench.partitioner.CostAwarePartitioner;
import io.brokerbench.partitioner.CostAwareSettings;
import io.brokerbench.partitioner.LatencyReporter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What choosing one of twelve partitions on three brokers costs a record. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class PartitionerCost {
    private static final String TOPIC = "topic";

    private final byte[] value = new byte[1];
    private final Partitioner roundRobin = new RoundRobinPartitioner();
    private final Partitioner groupsOf1 = new CostAwarePartitioner();
    private final Partitioner groupsOf100 = new CostAwarePartitioner();
    private final LatencyReporter reporter = new LatencyReporter();
    private Cluster cluster;

    @Setup
    public void start() {
        List<Node> nodes =
                IntStream.range(0, 3).mapToObj(id -> new Node(id, "broker", id)).toList();
        List<PartitionInfo> partitions = IntStream.range(0, 12)
                .mapToObj(number -> new PartitionInfo(TOPIC, number, nodes.get(number % 3), new Node[0], new Node[0]))
                .toList();
        cluster = new Cluster("cluster", nodes, partitions, Set.of(), Set.of());
        Map.of(1, groupsOf1, 100, groupsOf100).forEach((size, partitioner) -> {
            Map<String, Object> producer =
                    Map.of("metric.reporters", LatencyReporter.class.getName(), CostAwareSettings.GROUP_SIZE, size);
            reporter.configure(producer);
            partitioner.configure(producer);
        });
    }

    @Benchmark
    public int partitionRoundRobin() {
        return roundRobin.partition(TOPIC, null, null, value, value, cluster);
    }

    @Benchmark
    public int partitionCostAware() {
        return groupsOf1.partition(TOPIC, null, null, value, value, cluster);
    }

    @Benchmark
    public int partitionCostAwareGroupsOf100() {
        return groupsOf100.partition(TOPIC, null, null, value, value, cluster);
    }
}
