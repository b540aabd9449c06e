package io.brokerbench.cli;

import io.brokerbench.cli.StudyPlan.Turn;
import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Overrides;
import io.brokerbench.workload.Study;
import io.brokerbench.workload.StudyReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = "Run a study's experiments, and report them beside its published figures.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  benchmark study cometd-chat.yaml --scale local",
            "  benchmark study kafka-pulsar-rabbitmq.yaml --only latency --dry-run"
        })
final class StudyCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(
            paramLabel = "STUDY.yaml",
            description = "A name that is no file here is looked up among the bundled ones.")
    private Path file;

    @Option(
            names = "--scale",
            paramLabel = "full|local",
            description = "At full size on the study's testbed (the default), or shrunk on this machine.")
    private String scaleName = "full";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description =
                    "For the results and report.html (default: results/STUDY-SCALE). Its finished runs are reused.")
    private Path output;

    @Option(names = "--only", split = ",", paramLabel = "EXPERIMENT", description = "Run no other experiments.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a workload key, driver.KEY or testbed.KEY in the experiments that run.")
    private List<String> assignments = new ArrayList<>();

    @Option(names = "--trials", paramLabel = "N", description = "Of each cell, in place of the study's number.")
    private Integer trials;

    @Option(names = "--testbed", paramLabel = "TESTBED.yaml", description = "Your testbed, in place of the study's.")
    private Path testbed;

    @Option(names = "--fresh", description = "Reuse no run. Earlier results stay.")
    private boolean fresh;

    @Option(names = "--dry-run", description = "Check the files, show the plan and its cost, and change nothing.")
    private boolean dry;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before building a testbed.")
    private boolean agreed;

    @Mixin
    private TrustOption trust = new TrustOption();

    StudyCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        Study.Scale scale = scale();
        Installation installation = shell.installation();
        Study study = StudyReader.read(installation.studyFile(file), installation.home());
        checkOnly(study, scale);
        DriverCatalog catalog = shell.drivers();
        Operator operator = new Operator(shell);
        StudyPlan plan = plan(study, scale, catalog, operator);
        Venue venue = scale == Study.Scale.LOCAL
                ? new LocalVenue(shell, catalog, plan)
                : new TestbedVenue(operator, plan, agreed);
        List<Turn> asked = plan.turns().stream().filter(this::isAsked).toList();
        if (asked.isEmpty()) {
            throw new BadInputException(file + ": every experiment is skipped at local scale; run it at full size");
        }
        String terms = venue.check(asked);
        if (dry) {
            shell.console().result(Console.harmless(plan.describe(asked) + "\n" + terms + "\n"));
            return ExitCode.OK;
        }
        Path path = Objects.requireNonNullElse(
                output, Path.of("results", study.name() + "-" + scale.name().toLowerCase(Locale.ROOT)));
        try (StudyFolder folder = new StudyFolder(plan, path, venue::circumstances, turn -> fresh && isAsked(turn))) {
            return run(plan, venue, folder);
        }
    }

    private int run(StudyPlan plan, Venue venue, StudyFolder folder) throws IOException {
        List<Turn> left = folder.left().stream().filter(this::isAsked).toList();
        if (folder.reused() > 0) {
            shell.console()
                    .note("resuming: " + Agenda.count(folder.reused(), "run")
                            + " finished earlier and will not be repeated; --fresh runs them again");
        }
        if (!left.isEmpty()) {
            shell.console().note(plan.describe(left) + "\n" + venue.check(left));
            venue.agree(left, folder);
        }
        if (fresh) {
            folder.forget(left);
            shell.console().note("if this is broken off, carry on without --fresh");
        }
        int code = ExitCode.OK;
        try {
            venue.run(left, folder);
        } catch (IOException | RuntimeException e) {
            code = ExitCode.worse(ExitCode.FAILED, shell.report(e));
        }
        code = ExitCode.worse(code, folder.report(shell.console()));
        return shell.stop().requested() ? ExitCode.INTERRUPTED : code;
    }

    private StudyPlan plan(Study study, Study.Scale scale, DriverCatalog catalog, Operator operator) {
        var unused = Overrides.parse(assignments);
        List<String> testbedKeys = assignments.stream()
                .filter(each -> each.startsWith(Operator.PREFIX))
                .toList();
        if (scale == Study.Scale.LOCAL && (testbed != null || !testbedKeys.isEmpty())) {
            throw new BadInputException("--scale local uses no testbed; leave out --testbed and --set testbed.KEY");
        }
        Overrides typed = Overrides.parse(
                assignments.stream().filter(each -> !testbedKeys.contains(each)).toList());
        StudyGrounds grounds =
                new StudyGrounds(operator, Optional.ofNullable(testbed), Operator.unprefixed(testbedKeys));
        return new StudyPlanner(
                        shell,
                        catalog,
                        trust,
                        scale,
                        new StudyPlanner.Wishes(only, typed, Optional.ofNullable(trials)),
                        grounds)
                .plan(study);
    }

    private Study.Scale scale() {
        return switch (scaleName.toLowerCase(Locale.ROOT)) {
            case "full" -> Study.Scale.FULL;
            case "local" -> Study.Scale.LOCAL;
            default -> throw new BadInputException("--scale must be full or local");
        };
    }

    private void checkOnly(Study study, Study.Scale scale) {
        List<String> names = study.experiments().stream()
                .filter(each ->
                        scale == Study.Scale.FULL || each.skippedLocally().isEmpty())
                .map(Study.Experiment::name)
                .toList();
        if (!names.containsAll(only)) {
            throw new BadInputException(
                    "--only must name experiments that the study runs at this scale: " + String.join(", ", names));
        }
    }

    private boolean isAsked(Turn turn) {
        return only.isEmpty() || only.contains(turn.experiment().name());
    }
}
