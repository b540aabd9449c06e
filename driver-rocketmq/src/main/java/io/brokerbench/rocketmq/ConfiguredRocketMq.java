package io.brokerbench.rocketmq;

import io.brokerbench.driver.ConfiguredDriver;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.Topology;
import io.brokerbench.driver.Traits;
import io.brokerbench.driver.local.LocalBroker;
import java.util.List;
import java.util.Optional;
import org.apache.rocketmq.common.MQVersion;

/** The RocketMQ driver with its settings read. */
record ConfiguredRocketMq(Access access, Publishing publishing, Consuming consuming, Requirement requirement)
        implements ConfiguredDriver {
    @Override
    public Traits traits() {
        return Traits.cautious().withCompresses(publishing.compresses());
    }

    @Override
    public String clientVersion() {
        return Promises.dotted(MQVersion.getVersionDesc(MQVersion.CURRENT_VERSION));
    }

    @Override
    public List<String> warnings(Topology topology) {
        return publishing.warnings(topology.messageSize());
    }

    @Override
    public Optional<LocalBroker> localBroker() {
        return Optional.of(new LocalRocketMq(access.keys(), requirement, clientVersion()));
    }

    @Override
    public Session connect(SessionContext context) {
        Cluster cluster = Cluster.connect(access, context::warn);
        try {
            if (requirement.asksForAnything()) {
                requirement.check(Promises.readBack(cluster, publishing), context::warn);
            }
            return new RocketMqSession(this, cluster, context);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }
}
