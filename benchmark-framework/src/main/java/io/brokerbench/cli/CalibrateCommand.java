package io.brokerbench.cli;

import io.brokerbench.calibration.Calibration;
import io.brokerbench.calibration.Reading;
import io.brokerbench.report.CalibrationTable;
import io.brokerbench.result.ResultJson;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Print measured against true values on this machine, with its ceiling and noise floor.",
        footer = {"%nExamples:", "  benchmark calibrate", "  benchmark calibrate --json"})
final class CalibrateCommand implements Callable<Integer> {
    private final Shell shell;

    @Option(names = "--json", description = "Print the readings as JSON.")
    private boolean json;

    CalibrateCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        shell.console()
                .note("calibrating against the simulated broker; this takes about a minute and needs a quiet machine");
        table(CalibrationTable.header());
        List<Reading> readings = new ArrayList<>();
        for (Supplier<List<Reading>> next : new Calibration(shell.drivers(), shell.stop()::requested).cases()) {
            for (Reading reading : next.get()) {
                readings.add(reading);
                table(CalibrationTable.row(reading));
            }
        }
        table(CalibrationTable.closing(readings));
        if (json) {
            shell.console().result(ResultJson.pretty(readings));
        }
        return readings.stream().allMatch(Reading::holds) ? ExitCode.OK : ExitCode.CHECK_FAILED;
    }

    private void table(String lines) {
        if (json) {
            shell.console().note(lines.stripTrailing());
        } else {
            shell.console().result(lines);
        }
    }
}
