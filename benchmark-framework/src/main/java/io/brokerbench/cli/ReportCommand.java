package io.brokerbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brokerbench.protocol.Causes;
import io.brokerbench.report.HtmlReport;
import io.brokerbench.result.ResultReader;
import io.brokerbench.workload.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Turn results into one HTML page that works offline.")
final class ReportCommand implements Callable<Integer> {
    private final Shell shell;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            defaultValue = "report.html",
            description = "The page to write (default: ${DEFAULT-VALUE}).")
    private Path output;

    @Parameters(paramLabel = "RESULT.json", arity = "1..*")
    private List<Path> files;

    ReportCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        if (output.toString().matches("(?is).*\\.(json|partial|ya?ml)")) {
            throw new BadInputException(
                    output + ": a report is HTML, and this name could replace a result or a setting; end it in .html");
        }
        String page = HtmlReport.of(files.stream().map(ResultReader::read).toList());
        try {
            Path folder = output.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(output, page.getBytes(UTF_8));
        } catch (IOException e) {
            throw new BadInputException(
                    output + ": cannot be written: " + Causes.describe(e) + "; choose another --output");
        }
        shell.console().result("Report: " + output + "\n");
        return ExitCode.OK;
    }
}
