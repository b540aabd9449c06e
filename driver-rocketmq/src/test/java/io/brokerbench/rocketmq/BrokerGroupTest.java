package io.brokerbench.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.rocketmq.remoting.protocol.body.ClusterInfo;
import org.apache.rocketmq.remoting.protocol.route.BrokerData;
import org.junit.jupiter.api.Test;

class BrokerGroupTest {
    @Test
    void aBrokerThatIsHalfRegisteredIsNotThereYet() {
        var registered = new ClusterInfo();
        registered.setClusterAddrTable(Map.of("c", Set.of("a", "b")));
        registered.setBrokerAddrTable(Map.of("a", new BrokerData("c", "a", new HashMap<>(Map.of(0L, "m", 1L, "s")))));

        assertThat(BrokerGroup.in(registered, "c")).containsExactly(new BrokerGroup("a", "m", List.of("s")));
    }
}
