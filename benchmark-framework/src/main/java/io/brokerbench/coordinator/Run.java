package io.brokerbench.coordinator;

import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Clock;
import io.brokerbench.driver.Guarantees;
import io.brokerbench.driver.Topology;
import io.brokerbench.load.LoadSpec;
import io.brokerbench.load.Probes;
import io.brokerbench.metrics.Histograms;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.protocol.Causes;
import io.brokerbench.protocol.Command;
import io.brokerbench.protocol.Placement;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.result.BrokerDescription;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Outcome;
import io.brokerbench.result.Result;
import io.brokerbench.result.RunDescription;
import io.brokerbench.result.RunSettings;
import io.brokerbench.result.SearchStep;
import io.brokerbench.result.Sentences;
import io.brokerbench.result.Summaries;
import io.brokerbench.result.Summary;
import io.brokerbench.result.WorkerDescription;
import io.brokerbench.worker.ThisMachine;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.PayloadSpec;
import io.brokerbench.workload.Rate;
import io.brokerbench.workload.Secrets;
import io.brokerbench.workload.Workload;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** One run, phase by phase. However it ends, it frees its workers and returns a result. */
public final class Run {
    private final RunRequest request;
    private final Workload workload;
    private final Topology topology;
    private final Clock clock;
    private final RunObserver observer;

    private final Deadlines deadlines;
    private final Crew crew;
    private final Optional<PeakSearch> search;
    private final Instant startedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private Placement placement;
    private Plan plan;
    private Measurement measurement;

    /** {@code stopRequested} turns true when the user wants the run to end early. */
    public Run(RunRequest request, Clock clock, RunObserver observer, BooleanSupplier stopRequested) {
        this.request = request;
        this.workload = request.workload();
        this.topology = workload.topology();
        this.clock = clock;
        this.observer = observer;
        Rate rate = workload.rate();
        this.search = rate instanceof Rate.Search keys
                ? Optional.of(new PeakSearch(workload, keys, new SearchLoad()))
                : Optional.empty();
        this.plan = Plan.at(workload, rate instanceof Rate.Search keys ? new Rate.Fixed(keys.startRate()) : rate);
        this.deadlines = new Deadlines(topology);
        this.crew = new Crew(clock, observer, stopRequested, () -> request.localBroker()
                .flatMap(local -> local.failure().get()));
        this.measurement = new Measurement(crew, clock, plan, observer);
    }

    /**
     * Runs on the calling thread.
     *
     * @param clockId the name of the coordinator's clock, as in {@link WorkerInfo#clockId}
     * @throws BadInputException if these workers cannot take the workload; nothing was started then
     */
    public Result execute(List<NamedWorker> workers, String clockId) {
        String failure = null;
        String interruption = null;
        boolean tidy;
        try {
            enlist(Roster.meet(workers, clock, clockId));
            prepare();
            observer.started(result(null, null, true));
            if (search.isPresent()) {
                search.get().run();
            } else {
                measure();
            }
        } catch (RunInterrupted e) {
            interruption = "Stopped by a signal while " + crew.phase() + ".";
        } catch (BadInputException e) {
            throw e;
        } catch (IOException e) {
            failure = "While " + crew.phase() + ": the measurements could not be written: " + Causes.describe(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            failure = "While " + crew.phase() + ": " + Causes.describe(e);
        } finally {
            tidy = crew.dismiss(topology, deadlines);
        }
        return result(
                failure == null ? null : Secrets.in(request.driver().settings()).redact(failure), interruption, tidy);
    }

    private void enlist(List<WorkerLink> links) {
        List<Long> heaps = links.stream()
                .map(link -> link.info().environment().maxHeapBytes())
                .toList();
        Optional<String> excess = Footprint.excess(workload, List.of(request.driver()), heaps);
        if (excess.isPresent()) {
            throw new BadInputException("workload \"" + workload.name() + "\": " + excess.get());
        }
        placement = Placement.of(links.size(), request.extraConsumers(), topology);
        LoadSpec load = plan.loadSpec(request.runId(), request.payload());
        LoadedDriver driver = request.driver();
        for (int index = 0; index < links.size(); index++) {
            WorkerLink link = links.get(index);
            crew.add(
                    link,
                    new RunSetup(
                            request.runId(),
                            index,
                            link.named().host(),
                            placement,
                            driver.settings(),
                            driver.version(),
                            load,
                            link.clockSync().offset()));
        }
    }

    private void prepare() {
        crew.await(
                deadlines.loadDriver(),
                () -> crew.links().stream().allMatch(WorkerLink::begun),
                () -> "waiting for them to load the driver");
        crew.perform("connecting", new Command.Connect(), 0, deadlines.connect());
        crew.perform("creating topics", new Command.CreateTopics(), topology.topics(), deadlines.createTopics());
        crew.perform("creating consumers", new Command.CreateConsumers(), topology.consumers(), deadlines.clients());
        List<String> contacts =
                crew.links().stream().map(link -> link.status().contact()).toList();
        crew.perform(
                "creating producers", new Command.CreateProducers(contacts), topology.producers(), deadlines.clients());
        crew.perform("waiting for consumers", new Command.AwaitConsumers(), topology.consumers(), deadlines.clients());
        if (workload.stamped()) {
            crew.enter("probing every partition");
            observer.status(crew.phase());
            ProbeRound probes = new ProbeRound(crew, clock, topology, Probes.Round.OPENING);
            BooleanSupplier arrived = () -> {
                probes.refusal().ifPresent(reason -> {
                    throw new RunFailure("the broker took no message: " + reason);
                });
                return probes.advance();
            };
            crew.await(deadlines.clients(), arrived, probes::progress);
        }
    }

    private void measure() throws IOException {
        measurement.run(facts().map(facts -> facts.guarantees().ordered() == Guarantees.Promise.YES)
                .orElse(false));
    }

    /** Each load of a search takes the place of the one before it. */
    private final class SearchLoad implements PeakSearch.Load {
        private int rounds;

        @Override
        public Result run(Plan next) throws IOException {
            if (rounds > 0) {
                if (!measurement.accounts().allAnswered()) {
                    throw new RunFailure("sends of the last step are still unanswered; raise drainTimeout");
                }
                crew.send(new Command.NextRound(rounds));
                crew.await(deadlines.clients(), crew::done, () -> "waiting for the next step");
            }
            rounds++;
            plan = next;
            measurement = new Measurement(crew, clock, plan, next.brief() ? RunObserver.NONE : observer);
            observer.restarted(result(null, null, true));
            measure();
            return result(null, null, true);
        }

        @Override
        public long lostInWarmup() {
            return measurement.accounts().lostInWarmup();
        }

        @Override
        public void judged(SearchStep step) {
            observer.status(Sentences.format(
                    "search: %-7s %,11.0f msg/s  %s",
                    step.purpose().label(),
                    step.summary().targetRate(),
                    step.sustainable() ? "holds" : step.objection()));
        }
    }

    private Optional<BrokerFacts> facts() {
        return crew.links().stream().findFirst().map(link -> link.status().broker());
    }

    private Result result(String failure, String interruption, boolean tidy) {
        RunDescription run = describeRun();
        BrokerDescription broker = describeBroker();
        List<Interval> intervals = measurement.intervals();
        Outcome outcome = measurement.outcome(failure, interruption);
        Histograms histograms = Interval.histogramsOfWindow(intervals);
        Summary summary = Summaries.of(run, broker, intervals, histograms, outcome);

        Set<String> warnings = new LinkedHashSet<>(workload.warnings());
        warnings.addAll(request.driver().warnings());
        warnings.addAll(Advice.on(workload, request.driver()));
        crew.links().forEach(link -> warnings.addAll(link.status().warnings()));
        warnings.addAll(DeliveryWarnings.of(plan, measurement.accounts(), outcome, summary));
        warnings.addAll(HarnessWarnings.of(intervals, histograms, summary));
        if (!tidy && !broker.simulated() && broker.localNodes() == 0) {
            warnings.add(
                    "Cleaning up did not finish, so topics named brokerbench-" + request.runId() + "-* may be left.");
        }
        Summary concluded = search.map(peak -> peak.conclude(summary)).orElse(summary);
        search.ifPresent(peak -> warnings.addAll(peak.limitWarnings(concluded, warnings)));
        var settings = new RunSettings(
                workload.settings(), Secrets.mask(request.driver().settings()));
        return new Result(
                run,
                broker,
                settings,
                describeWorkers(),
                intervals,
                outcome,
                concluded,
                search.map(PeakSearch::steps).orElse(null),
                List.copyOf(warnings));
    }

    private RunDescription describeRun() {
        return new RunDescription(
                request.runId(),
                workload.name(),
                request.driver().name(),
                startedAt.toString(),
                ThisMachine.version(),
                topology,
                workload.payload() instanceof PayloadSpec.Mixed mix ? mix.meanSize() : topology.messageSize(),
                plan.targetRate(),
                plan.shape(),
                workload.stamped(),
                plan.warmup().toMillis(),
                plan.test().toMillis(),
                plan.sampleNanos() / 1_000_000,
                plan.criteria());
    }

    private BrokerDescription describeBroker() {
        LoadedDriver driver = request.driver();
        return new BrokerDescription(
                driver.kind(),
                request.localBroker()
                        .map(RunRequest.Local::version)
                        .or(() -> facts().map(BrokerFacts::version))
                        .orElse(BrokerFacts.UNKNOWN_VERSION),
                driver.call(driver.driver()::traits).simulated(),
                request.localBroker().map(RunRequest.Local::nodes).orElse(0),
                driver.call(driver.driver()::clientVersion),
                facts().map(BrokerFacts::guarantees).orElse(null));
    }

    private List<WorkerDescription> describeWorkers() {
        List<WorkerDescription> workers = new ArrayList<>();
        for (WorkerLink link : crew.links()) {
            workers.add(new WorkerDescription(
                    link.named().address(),
                    placement.producersOf(workers.size(), topology).count(),
                    placement.consumersOf(workers.size(), topology).count(),
                    link.clockSync().offset().toOffsetNanos() / 1000,
                    (link.clockSync().errorNanos() + 999) / 1000,
                    link.info().environment()));
        }
        return workers;
    }
}
