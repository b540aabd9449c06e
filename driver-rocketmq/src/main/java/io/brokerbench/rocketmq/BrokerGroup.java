package io.brokerbench.rocketmq;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.rocketmq.common.MixAll;
import org.apache.rocketmq.remoting.protocol.body.ClusterInfo;
import org.apache.rocketmq.remoting.protocol.route.BrokerData;

/** A master and the slaves that copy it, by their addresses. */
record BrokerGroup(String name, String master, List<String> slaves) {
    /** The groups of a cluster that have a master, in the order of their names. */
    static List<BrokerGroup> in(ClusterInfo registered, String clusterName) {
        List<BrokerGroup> groups = new ArrayList<>();
        for (String name : new TreeSet<>(registered.getClusterAddrTable().getOrDefault(clusterName, Set.of()))) {
            // While a broker registers or leaves, the name server can list it in one table and not the other.
            BrokerData known = registered.getBrokerAddrTable().get(name);
            Map<Long, String> brokers = new TreeMap<>(known == null ? Map.of() : known.getBrokerAddrs());
            String master = brokers.remove(MixAll.MASTER_ID);
            if (master != null) {
                groups.add(new BrokerGroup(name, master, List.copyOf(brokers.values())));
            }
        }
        return groups;
    }

    List<String> all() {
        return Stream.concat(Stream.of(master), slaves.stream()).toList();
    }
}
