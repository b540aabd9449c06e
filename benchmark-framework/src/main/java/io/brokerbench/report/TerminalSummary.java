package io.brokerbench.report;

import io.brokerbench.report.Table.Cell;
import io.brokerbench.report.Table.Column;
import io.brokerbench.result.Result;
import io.brokerbench.result.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Results for the terminal: ASCII apart from users' text, with a newline at the end of every line. */
public final class TerminalSummary {
    private static final int COLUMNS = 100;
    private static final int LABEL_COLUMNS = 13;

    private TerminalSummary() {}

    /** The closing summary of a run, at most 100 columns wide. */
    public static String of(Result result) {
        Summary summary = result.summary();
        String reason = summary.reason() == null ? "" : ": " + summary.reason();
        List<Fact> opening = new ArrayList<>();
        opening.add(new Fact("Verdict", summary.verdict().label() + reason));
        opening.add(new Fact("Result", Wording.answer(result)));
        opening.addAll(labelled("Note", Wording.notices(result)));
        Table latency = ResultTables.latency(result);
        List<List<String>> paragraphs = List.of(
                lines(opening),
                lines(Wording.subject(result)),
                lines(Wording.rates(result)),
                latency.rows().isEmpty() ? lines(List.of(new Fact("Latency", "not measured"))) : lines(latency),
                StepTables.of(result).map(TerminalSummary::lines).orElse(List.of()),
                PartitionTables.brokers(result).map(TerminalSummary::lines).orElse(List.of()),
                lines(Wording.accounting(result)),
                lines(labelled("Warning", result.warnings())));
        return paragraphs.stream()
                .filter(paragraph -> !paragraph.isEmpty())
                .map(TerminalSummary::text)
                .collect(Collectors.joining("\n"));
    }

    /** One row a run. Names are never cut, since they tell the runs apart, so long ones widen the table. */
    public static String table(List<Result> results) {
        return text(lines(ResultTables.overview(results)));
    }

    private static List<Fact> labelled(String label, List<String> values) {
        return values.stream().map(value -> new Fact(label, value)).toList();
    }

    private static List<String> lines(List<Fact> facts) {
        List<String> lines = new ArrayList<>();
        for (Fact fact : facts) {
            String label = fact.label();
            for (String line : PlainText.wrap(String.join(", ", fact.parts()), COLUMNS - LABEL_COLUMNS)) {
                lines.add(PlainText.padRight(label, LABEL_COLUMNS) + line);
                label = "";
            }
        }
        return lines;
    }

    private static List<String> lines(Table table) {
        List<List<Cell>> rows = new ArrayList<>();
        if (table.columns().stream().anyMatch(column -> !column.above().isEmpty())) {
            rows.add(table.columns().stream()
                    .map(column -> heading(column, column.above()))
                    .toList());
        }
        rows.add(table.columns().stream()
                .map(column -> heading(column, column.name()))
                .toList());
        rows.addAll(table.rows());

        int[] widths = new int[table.columns().size()];
        for (List<Cell> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], PlainText.width(row.get(i).text()));
            }
        }
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(line(row, widths)));
        table.notes().forEach(note -> lines.addAll(PlainText.wrap(note, COLUMNS)));
        return lines;
    }

    private static Cell heading(Column column, String text) {
        return new Cell(text, column.numeric(), false);
    }

    /** A mark hangs in the gap after its number, so that digits stay aligned. */
    private static String line(List<Cell> row, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            Cell cell = row.get(i);
            line.append(
                            cell.numeric()
                                    ? PlainText.padLeft(cell.text(), widths[i])
                                    : PlainText.padRight(cell.text(), widths[i]))
                    .append(cell.marked() ? Table.MARK + " " : "  ");
        }
        return line.toString();
    }

    private static String text(List<String> lines) {
        return lines.stream().map(line -> line.stripTrailing() + "\n").collect(Collectors.joining());
    }
}
