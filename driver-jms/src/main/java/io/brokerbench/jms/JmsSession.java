package io.brokerbench.jms;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.Feature;
import io.brokerbench.driver.Guarantees;
import io.brokerbench.driver.Guarantees.Promise;
import io.brokerbench.driver.Leftover;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.ProducerSpec;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import io.brokerbench.support.Reconnector;
import io.brokerbench.support.SharedConnections;
import io.brokerbench.support.Unpartitioned;
import io.brokerbench.support.Waits;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** One worker's use of a provider. JMS cannot create a topic, so that is left to the provider, on first use. */
final class JmsSession implements Session {
    private final ConfiguredJms settings;
    private final SessionContext context;
    private final Object factory;
    private final Reconnector reconnector;
    private final SharedConnections<Client> clients = new SharedConnections<>(name -> open(), Client::close);
    private final Client own;
    private final List<String> durable = new ArrayList<>();

    JmsSession(ConfiguredJms settings, SessionContext context) {
        this.settings = settings;
        this.context = context;
        this.reconnector = new Reconnector(context::warn);
        this.factory =
                Waits.call("set up " + settings.provider().where(), Waits.CONNECT, settings.provider()::newFactory);
        try {
            own = clients.acquire("");
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void createTopics(List<TopicSpec> topics) {
        topics.stream()
                .filter(topic -> settings.jms2() && topic.name().contains(context.runId()))
                .forEach(topic -> topic.subscriptions()
                        .forEach(subscription -> durable.add(ConfiguredJms.nameOf(subscription, topic))));
    }

    /** The API tells nothing of the broker: its "provider version" is the client's with most providers. */
    @Override
    public BrokerFacts describe() {
        return new BrokerFacts(
                BrokerFacts.UNKNOWN_VERSION,
                new Guarantees(
                        Guarantees.UNKNOWN_COUNT,
                        Guarantees.UNKNOWN_COUNT,
                        settings.persistent() ? Promise.UNKNOWN : Promise.NO,
                        // JMS keeps order within one session, and an outage ends that.
                        expectsFaults() ? Promise.NO : Unpartitioned.ordered(context.topology()),
                        Promise.NO));
    }

    @Override
    public Consumer createConsumer(ConsumerSpec spec, MessageListener listener) {
        Client client = clients.acquire(spec.client());
        return ask(
                "subscribe as " + spec.subscription(),
                () -> client.add(new Subscriber(
                        client, settings, spec, listener, context, () -> clients.release(spec.client()))));
    }

    @Override
    public Producer createProducer(ProducerSpec spec) {
        Client client = clients.acquire(spec.client());
        return ask(
                "publish to " + settings.nameOf(spec.topic()),
                () -> client.add(
                        new Publisher(settings, spec.topic(), expectsFaults(), () -> clients.release(spec.client()))));
    }

    @Override
    public void removeCreated() {
        if (durable.isEmpty()) {
            return;
        }
        var session = Waits.call("reach " + settings.provider().where(), Waits.SIGN_OF_LIFE, () -> own.connection()
                .createSession(false, jakarta.jms.Session.AUTO_ACKNOWLEDGE));
        List<BrokerException> refusals = new ArrayList<>();
        for (String name : durable) {
            String what = "remove the subscription " + name;
            ask(what, () -> {
                        try {
                            session.unsubscribe(name);
                        } catch (InvalidDestinationException e) {
                            // The run ended before its consumer was created.
                        } catch (JMSException e) {
                            return Optional.of(Waits.failure(what, e));
                        }
                        return Optional.<BrokerException>empty();
                    })
                    .ifPresent(refusals::add);
        }
        if (!refusals.isEmpty()) {
            throw refusals.get(0);
        }
    }

    @Override
    public List<Leftover> leftovers() {
        throw new UnsupportedOperationException(
                "JMS cannot list topics or subscriptions; in the provider's own console," + " remove those with \""
                        + Leftover.MARK + "\" in their names");
    }

    @Override
    public void close() {
        reconnector.close();
        clients.close();
        if (factory instanceof AutoCloseable closeable) {
            Waits.close(closeable::close);
        }
    }

    private boolean expectsFaults() {
        return context.uses(Feature.BROKER_FAULTS);
    }

    private Client open() {
        return new Client(
                settings.provider(),
                factory,
                expectsFaults() ? Optional.of(reconnector) : Optional.empty(),
                context::fail);
    }

    private static <T> T ask(String what, Callable<T> call) {
        return Waits.call(what, Waits.ANSWER, () -> {
            try {
                return call.call();
            } catch (AbstractMethodError | UnsupportedOperationException e) {
                throw new BrokerException(
                        "cannot " + what + ": the provider does not implement all of JMS 2; set use20api to false", e);
            }
        });
    }
}
