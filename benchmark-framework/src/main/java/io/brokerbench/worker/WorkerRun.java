package io.brokerbench.worker;

import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Clock;
import io.brokerbench.load.ClockOffset;
import io.brokerbench.load.Probes;
import io.brokerbench.load.Receivers;
import io.brokerbench.load.RunClock;
import io.brokerbench.load.Senders;
import io.brokerbench.metrics.Recorder;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.protocol.Bits;
import io.brokerbench.protocol.Command;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.protocol.Status;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** One run on one worker: what each command does, and what the worker reports about it. */
final class WorkerRun {
    private static final Duration SENDERS_PATIENCE = Duration.ofSeconds(2);

    private final RunSetup setup;
    private final LoadedDriver driver;
    private final RunClock clock;
    private final RunContext context;
    private final CommandQueue commands;
    private final Recorder recorder;
    private final Probes probes;
    private final Receivers receivers;
    private final AtomicLong progress = new AtomicLong();
    private Clients clients;
    private Senders senders;
    private volatile Sampler sampler;
    private volatile BrokerFacts broker;
    private volatile String contact = "";
    private volatile Probes.Round probeRound;

    WorkerRun(RunSetup setup, LoadedDriver driver, Clock localClock, InetAddress bindAddress) {
        this.setup = setup;
        this.driver = driver;
        this.clock = new RunClock(localClock, setup.clockOffset());
        this.context = new RunContext(setup, localClock, bindAddress);
        this.commands = new CommandQueue(localClock);
        this.recorder = new Recorder(setup.load().steps());
        this.probes = new Probes(setup.load(), clock);
        this.receivers = new Receivers(setup.load(), clock, recorder, probes);
    }

    String id() {
        return setup.runId();
    }

    void start() {
        commands.start(command -> {
            // Senders and the driver's own threads start from this one and inherit its loader.
            Thread.currentThread().setContextClassLoader(driver.classLoader());
            progress.set(0);
            if (command instanceof Command.CloseClients || command instanceof Command.Disconnect) {
                cleanUp(command);
            } else if (context.failure() == null && !commands.closing()) {
                try {
                    carryOut(command);
                } catch (RuntimeException | Error e) {
                    if (!commands.closing()) {
                        context.fail(e);
                    }
                }
            }
        });
    }

    void submit(int number, Command command) {
        commands.submit(number, command);
    }

    /** Closes and removes whatever is left, without waiting. */
    void abandon() {
        commands.submitNext(new Command.CloseClients());
        commands.submitNext(new Command.Disconnect());
    }

    boolean finished() {
        return commands.finished();
    }

    Status poll(long nextTick, ClockOffset offset) {
        clock.correct(offset);
        // Read first, so that what a completed command did is sure to be in the rest.
        int completed = commands.completed();
        Probes.Round round = probeRound;
        Sampler started = sampler;
        return new Status(
                completed,
                progress.get(),
                context.failure(),
                context.warnings(),
                broker,
                contact,
                round == null ? null : probeStatus(round),
                started == null ? List.of() : started.reportsFrom(nextTick));
    }

    private Status.ProbeStatus probeStatus(Probes.Round round) {
        long inFlight = probes.inFlight();
        String error = probes.lastError().map(context::describe).orElse(null);
        return new Status.ProbeStatus(inFlight, probes.acknowledged(), error, Bits.of(probes.arrivals(round)));
    }

    private void carryOut(Command command) {
        if (command instanceof Command.Connect) {
            clients = new Clients(setup, context, driver.driver().connect(context));
        } else if (command instanceof Command.CreateTopics) {
            broker = setup.workerIndex() == 0 ? clients.createTopics(progress) : null;
        } else if (command instanceof Command.CreateConsumers) {
            contact = clients.createConsumers(receivers, progress);
        } else if (command instanceof Command.CreateProducers create) {
            clients.createProducers(create.contacts(), progress);
            contact = "";
            senders = new Senders(
                    setup.load(), driver.driver().traits(), clients.producers(), clock, recorder, context::fail);
            sampler = new Sampler(clock, recorder, senders, receivers, context);
        } else if (command instanceof Command.AwaitConsumers) {
            clients.awaitConsumers(progress);
        } else if (command instanceof Command.Probe probe) {
            if (!senders.idle()) {
                throw new IllegalStateException("probes were asked for while the load was running");
            }
            probeRound = probe.round();
            probes.send(probe.round(), probe.topics().toBitSet(), clients.producers());
        } else if (command instanceof Command.StartLoad start) {
            probeRound = null;
            recorder.start(start.plan().timeline());
            senders.start(start.plan());
            sampler.start(start.plan().timeline());
        } else if (command instanceof Command.StopSending) {
            senders.stop();
        }
    }

    /** Trouble here costs no measurement, so it is a warning and not a failure. */
    private void cleanUp(Command command) {
        try {
            closeClients();
            if (command instanceof Command.Disconnect && clients != null) {
                clients.disconnect();
            }
        } catch (RuntimeException | Error e) {
            context.warn("Cleaning up failed, so topics named brokerbench-" + id() + "-* may be left: "
                    + context.describe(e));
        }
    }

    private void closeClients() {
        probeRound = null;
        if (sampler != null) {
            sampler.stop();
            senders.abort();
            Waiting.until(clock, SENDERS_PATIENCE, senders::idle);
        }
        if (clients != null) {
            clients.closeProducersAndConsumers(progress);
        }
    }
}
