package io.brokerbench.report;

import io.brokerbench.compare.Trial;
import io.brokerbench.result.OmbResult;
import io.brokerbench.result.Result;
import io.brokerbench.result.Stored;
import io.brokerbench.result.Summary;
import java.util.ArrayList;
import java.util.List;

/** Results for the terminal: ASCII apart from users' text, with a newline at the end of every line. */
public final class TerminalSummary {
    private TerminalSummary() {}

    /** The closing summary of a run, at most 100 columns wide. */
    public static String of(Stored stored) {
        return stored instanceof Result result ? ours(result) : omb((OmbResult) stored);
    }

    /** One row a run. Names are never cut, since they tell the runs apart, so long ones widen the table. */
    public static String table(List<Result> results) {
        return TextLayout.text(TextLayout.lines(ResultTables.overview(results)));
    }

    private static String ours(Result result) {
        Summary summary = result.summary();
        List<String> reasons = Wording.reasons(summary);
        List<Fact> opening = new ArrayList<>();
        opening.add(new Fact(
                "Verdict",
                String.join(", ", Wording.marks(summary)) + (reasons.isEmpty() ? "" : ": " + reasons.get(0))));
        opening.addAll(labelled("Also", reasons.stream().skip(1).toList()));
        opening.add(new Fact("Result", Wording.answer(result)));
        opening.addAll(labelled("Today", Wording.ruleChanges(Trial.of(result))));
        opening.addAll(Why.of(result));
        opening.addAll(labelled("Note", Wording.notices(result)));
        List<List<String>> paragraphs = new ArrayList<>(List.of(
                TextLayout.lines(opening),
                TextLayout.lines(Wording.subject(result)),
                TextLayout.lines(Wording.rates(result)),
                latency(result),
                TextHistogram.of(result),
                StepTables.of(result).map(TextLayout::lines).orElse(List.of()),
                PartitionTables.brokers(result).map(TextLayout::lines).orElse(List.of()),
                DriftTable.of(result).map(TextLayout::lines).orElse(List.of())));
        IncidentTables.of(result).forEach(table -> paragraphs.add(TextLayout.lines(table)));
        UsageTables.of(result).ofMachines().forEach(table -> paragraphs.add(TextLayout.lines(table)));
        paragraphs.add(TextLayout.lines(Wording.accounting(result)));
        paragraphs.add(TextLayout.lines(labelled("Warning", result.warnings())));
        return TextLayout.paragraphs(paragraphs);
    }

    private static String omb(OmbResult result) {
        return TextLayout.paragraphs(List.of(
                TextLayout.lines(List.of(new Fact("Result", OmbWording.answer(result)))),
                TextLayout.lines(OmbWording.facts(result)),
                latency(result),
                TextLayout.lines(labelled("Warning", result.warnings()))));
    }

    private static List<String> latency(Stored result) {
        Table latency = ResultTables.latency(result);
        return latency.rows().isEmpty()
                ? TextLayout.lines(List.of(new Fact("Latency", "not measured")))
                : TextLayout.lines(latency);
    }

    private static List<Fact> labelled(String label, List<String> values) {
        return values.stream().map(value -> new Fact(label, value)).toList();
    }
}
