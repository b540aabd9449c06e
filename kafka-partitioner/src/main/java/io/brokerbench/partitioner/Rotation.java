package io.brokerbench.partitioner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import org.apache.kafka.common.PartitionInfo;

/**
 * Smooth weighted round-robin over the brokers that lead one topic's partitions, and plain round-robin
 * over each broker's partitions. Its {@link Router} guards it.
 */
final class Rotation {
    private static final int NO_LEADER = -1;

    private final IntFunction<BrokerCost> costs;
    private final double minWeight;
    private final Map<Integer, Lane> byBroker = new HashMap<>();
    private Lane[] lanes = {};
    private double totalWeight;

    private static final class Lane {
        final BrokerCost cost;
        int[] partitions;
        int next = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
        double weight;
        double credit;

        Lane(BrokerCost cost) {
            this.cost = cost;
        }
    }

    Rotation(IntFunction<BrokerCost> costs, double minWeight) {
        this.costs = costs;
        this.minWeight = minWeight;
    }

    /** Takes on new leaders. A broker that still leads keeps its turn. */
    void lead(List<PartitionInfo> partitions) {
        Map<Integer, List<Integer>> led = new HashMap<>();
        for (PartitionInfo partition : partitions) {
            boolean leaderless =
                    partition.leader() == null || partition.leader().isEmpty();
            led.computeIfAbsent(leaderless ? NO_LEADER : partition.leader().id(), broker -> new ArrayList<>())
                    .add(partition.partition());
        }
        // Where no partition has a leader, records wait in the producer for an election.
        if (led.size() > 1) {
            led.remove(NO_LEADER);
        }
        byBroker.keySet().retainAll(led.keySet());
        led.forEach((broker, numbers) -> {
            Lane lane = byBroker.computeIfAbsent(broker, id -> new Lane(costs.apply(id)));
            lane.partitions =
                    numbers.stream().mapToInt(Integer::intValue).sorted().toArray();
            lane.next %= lane.partitions.length;
        });
        // Producers that start together should not all start on one broker.
        List<Lane> shuffled = new ArrayList<>(byBroker.values());
        Collections.shuffle(shuffled);
        lanes = shuffled.toArray(Lane[]::new);
        weigh();
    }

    /** The cheapest broker weighs 1, and so does one of which nothing is known yet. */
    void weigh() {
        double cheapest = Double.POSITIVE_INFINITY;
        for (Lane lane : lanes) {
            if (lane.cost.millis() < cheapest) {
                cheapest = lane.cost.millis();
            }
        }
        totalWeight = 0;
        for (Lane lane : lanes) {
            double millis = lane.cost.millis();
            lane.weight = Double.isNaN(millis) ? 1 : Math.max(minWeight, cheapest / millis);
            totalWeight += lane.weight;
        }
    }

    int next(long nowNanos) {
        Lane richest = null;
        for (Lane lane : lanes) {
            lane.credit += lane.weight;
            if (richest == null || lane.credit > richest.credit) {
                richest = lane;
            }
        }
        richest.credit -= totalWeight;
        richest.cost.chosen(nowNanos);
        richest.next = (richest.next + 1) % richest.partitions.length;
        return richest.partitions[richest.next];
    }
}
