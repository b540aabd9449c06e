package io.brokerbench.report;

import io.brokerbench.compare.Fairness;
import io.brokerbench.compare.Setup;
import io.brokerbench.result.Result;
import io.brokerbench.study.Rendition;
import io.brokerbench.study.Section;
import io.brokerbench.workload.Study;
import java.util.ArrayList;
import java.util.List;

/** A study's page, and its summary for the terminal. */
public final class StudyReport {
    /** The name of the page with every run of an experiment, in that experiment's folder. */
    public static final String EXPERIMENT_PAGE = "runs.html";

    private static final String LOCAL =
            "This is a small run on one machine. It shows that the experiments work and how their figures are made."
                    + " It neither confirms nor refutes a published figure.";

    /** What the template reads. What a study lacks is null. */
    record Page(
            String title,
            String about,
            String scale,
            String notice,
            List<String> gaps,
            Table claims,
            List<String> differences,
            Table settings,
            List<String> assumptions,
            List<Part> experiments,
            Html.Assets assets) {}

    /** An experiment. {@code setups} is null if it has no result. */
    record Part(
            String name,
            String about,
            String absence,
            Table setups,
            List<String> caveats,
            Table prices,
            List<Figure> figures,
            List<Remarks> remarks,
            String page) {}

    /** What limited a setup, and what its runs warned of. */
    record Remarks(String setup, List<String> sentences) {}

    private StudyReport() {}

    /** The page, to be stored as UTF-8. */
    public static String html(Rendition run) {
        Study study = run.study();
        return Html.render(
                "study",
                new Page(
                        PlainText.line(study.title()),
                        study.about().map(PlainText::line).orElse(null),
                        run.isLocal() ? "at local scale" : "at full size",
                        run.isLocal() ? LOCAL : null,
                        StudyDifferences.gaps(run),
                        ClaimTable.of(run).orElse(null),
                        StudyDifferences.sentences(run),
                        ChangeTable.of(run).orElse(null),
                        study.assumptions().stream().map(PlainText::line).toList(),
                        run.sections().stream()
                                .map(section -> part(section, run))
                                .toList(),
                        Html.assets()));
    }

    public static String text(Rendition run) {
        List<List<String>> paragraphs = new ArrayList<>();
        paragraphs.add(PlainText.wrap(run.study().title(), TextLayout.COLUMNS));
        paragraphs.add(run.isLocal() ? PlainText.wrap(LOCAL, TextLayout.COLUMNS) : List.of());
        paragraphs.add(ClaimTable.of(run).map(ClaimTable::lines).orElse(List.of()));
        paragraphs.add(StudyDifferences.gaps(run).stream()
                .flatMap(gap -> PlainText.wrap(gap, TextLayout.COLUMNS).stream())
                .toList());
        return TextLayout.paragraphs(paragraphs);
    }

    private static Part part(Section section, Rendition run) {
        Study.Experiment experiment = section.experiment();
        List<Setup> setups = section.setups();
        return new Part(
                experiment.name(),
                experiment.about().map(PlainText::line).orElse(null),
                experiment
                        .skippedLocally()
                        .filter(unused -> run.isLocal())
                        .map(why -> PlainText.line("Not run at local scale. " + why))
                        .orElse("Not run yet."),
                setups.isEmpty() ? null : SetupTables.overview(setups),
                setups.size() > 1 ? SetupTables.inShort(Fairness.among(setups)) : List.of(),
                experiment.drawings().contains(Study.Drawing.PRICES)
                        ? PriceTables.ranking(setups).orElse(null)
                        : null,
                StudyCharts.of(section, run.isLocal()).stream().map(Figure::of).toList(),
                setups.stream()
                        .map(StudyReport::remarks)
                        .filter(remarks -> !remarks.sentences().isEmpty())
                        .toList(),
                experiment.name() + "/" + EXPERIMENT_PAGE);
    }

    private static Remarks remarks(Setup setup) {
        Result result = setup.typical().ours().orElseThrow();
        List<String> sentences = new ArrayList<>();
        sentences.addAll(Wording.reasons(result.summary()));
        Why.of(result).forEach(fact -> sentences.addAll(fact.parts()));
        sentences.addAll(result.warnings());
        return new Remarks(
                PlainText.line(SetupCharts.name(setup)),
                sentences.stream().map(PlainText::line).toList());
    }
}
