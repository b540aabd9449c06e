package io.brokerbench.cli;

import io.brokerbench.testbed.Job;
import io.brokerbench.testbed.Order;
import io.brokerbench.testbed.State;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Testbed;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description =
                "Run a benchmark inside the testbed, follow it, and bring the results back. A matrix is built and removed cell by cell.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  testbed run aws.yaml",
            "  testbed run aws.yaml -d kafka-fsync.yaml --trials 3 cluster-200k.yaml"
        })
final class TestbedRunCommand implements Callable<Integer> {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd-HH-mm-ss").withZone(ZoneId.systemDefault());

    private final Shell shell;
    private final Operator operator;

    @Mixin
    private TestbedOrder asked = new TestbedOrder();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Where the results go (default: results/NAME-TIME).")
    private Path output;

    @Option(
            names = "--stop",
            description = "Interrupt the benchmark that is running, and bring back what it has measured.")
    private boolean stop;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before building a matrix.")
    private boolean agreed;

    TestbedRunCommand(Shell shell) {
        this.shell = shell;
        this.operator = new Operator(shell);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path file = asked.file();
        State state = operator.state(file);
        Optional<Job> pending = Job.pending(state, operator.tools());
        if (stop) {
            return operator.collect(
                    pending.orElseThrow(() -> new BadInputException("no benchmark is running on " + state.name())));
        }
        if (pending.isPresent() && asked.isEmpty()) {
            return resume(pending.get());
        }
        List<String> overrides =
                new ArrayList<>(state.memo().map(State.Memo::overrides).orElse(List.of()));
        overrides.addAll(asked.testbedKeys());
        Testbed testbed = operator.read(file, overrides);
        Order order = asked.check(shell, testbed);
        if (pending.isPresent()) {
            if (!pending.get().isFor(order)) {
                throw new BadInputException("another benchmark is running on " + state.name()
                        + ", or its results are still there; `testbed run " + file
                        + "` brings them back, and --stop ends it first");
            }
            return resume(pending.get());
        }
        if (!testbed.matrix().isEmpty()) {
            testbed.cloud()
                    .ifPresent(cloud -> Operator.requireTime(
                            testbed,
                            order.needs()
                                    .plus(Operator.FOR_SET_UP)
                                    .multipliedBy(testbed.cells().get(0).size()),
                            cloud.lifetime()));
            return new MatrixRun(operator, state, order, overrides).run(testbed, folder(state), agreed);
        }
        State.Memo record = state.memo()
                .filter(each -> each.settings() != null)
                .orElseThrow(() -> new BadInputException(
                        "the testbed " + state.name() + " is not up; run `testbed up " + file + "` first"));
        if (!operator.lifecycle(state, operator.tools()).matches(testbed)) {
            throw new BadInputException(file + " is not what the machines were set up with; `testbed up` applies it");
        }
        record.timeLeft(Instant.now()).ifPresent(left -> Operator.requireTime(testbed, order.needs(), left));
        return follow(Job.start(state, operator.tools(), testbed, order, folder(state)));
    }

    private Path folder(State state) {
        return DerivedFile.folder(Objects.requireNonNullElse(
                output, Path.of("results", state.name() + "-" + STAMP.format(Instant.now()))));
    }

    private int resume(Job job) throws IOException, InterruptedException {
        shell.console().note("following the benchmark that was started earlier");
        return follow(job);
    }

    private int follow(Job job) throws IOException, InterruptedException {
        if (job.follow()) {
            return operator.collect(job);
        }
        shell.console()
                .note("the benchmark goes on inside the testbed: `testbed run " + asked.file()
                        + "` follows it again, and --stop ends it");
        return ExitCode.INTERRUPTED;
    }
}
