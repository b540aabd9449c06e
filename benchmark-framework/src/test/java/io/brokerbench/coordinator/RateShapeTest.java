package io.brokerbench.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.brokerbench.report.TerminalSummary;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Result;
import io.brokerbench.result.Stage;
import io.brokerbench.result.Summary;
import io.brokerbench.result.Verdict;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Overrides;
import io.brokerbench.workload.Workload;
import io.brokerbench.workload.WorkloadReader;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rates that change, and messages that are not evenly spaced, in simulated time. */
class RateShapeTest {
    private static Rig rig() {
        return new Rig().workload("producersPerTopic", 3).workload("producerRate", 100);
    }

    private static List<Long> perSecond(Result result) {
        assertThat(result.summary().verdict()).as(result.summary().reason()).isEqualTo(Verdict.OK);
        assertThat(result.summary().messages().unsent()).isZero();
        assertThat(result.summary().messages().received())
                .isEqualTo(result.outcome().scheduled());
        return List.copyOf(Interval.window(result.intervals()).stream()
                .collect(Collectors.groupingBy(
                        interval -> interval.startMicros() / 1_000_000,
                        TreeMap::new,
                        Collectors.summingLong(Interval::acknowledged)))
                .values());
    }

    @Test
    void stepsShareTheWindowAndEachHasItsFigures() {
        Result result = rig().workload("testDuration", "6s")
                .workload("rateSteps", List.of(100, 400, 10))
                .workers(4)
                .run();
        assertThat(perSecond(result)).containsExactly(100L, 100L, 400L, 400L, 10L, 10L);
        assertThat(result.summary().targetRate()).isEqualTo(170);
        assertThat(result.summary().stages().stream().map(Stage::publishRate)).containsExactly(100.0, 400.0, 10.0);
        assertThat(TerminalSummary.of(result)).containsPattern("\n2 +2.00 +400 +400 ");
    }

    @Test
    void aRampRisesOrFallsEvenly() {
        Rig rig = rig().workload("testDuration", "5s");
        assertThat(perSecond(rig.workload("rampTo", 600).run())).containsExactly(150L, 250L, 350L, 450L, 550L);
        assertThat(perSecond(rig.workload("producerRate", 600)
                        .workload("rampTo", 100)
                        .run()))
                .containsExactly(550L, 450L, 350L, 250L, 150L);
    }

    @Test
    void overloadInTheLastStepAloneIsSaturation() {
        Summary summary = rig().workload("testDuration", "24s")
                .workload("rateSteps", List.of(400, 450, 480, 540))
                .driver("capacity", 500)
                .run()
                .summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.SATURATED);
        assertThat(summary.reason()).contains("at 500 of 540 msg/s");
    }

    @Test
    void aShortOverloadThatIsMadeUpForIsStillSaturation() {
        Summary summary = rig().workload("testDuration", "6s")
                .workload("rateSteps", List.of(50, 500, 50))
                .driver("capacity", 300)
                .run()
                .summary();
        assertThat(summary.verdict()).isEqualTo(Verdict.SATURATED);
        assertThat(summary.reason()).contains("of 500 msg/s");
    }

    @Test
    void aBurstThatOutlastsTheWindowIsNoSaturation() {
        Summary summary = rig().workload("burstSize", 1000)
                .workload("burstEvery", "3s")
                .driver("capacity", 500)
                .run()
                .summary();
        assertThat(summary.verdict()).as(summary.reason()).isEqualTo(Verdict.OK);
    }

    @Test
    void aBurstIsDueAtOnceSoItsLastMessageWaitsForAllTheOthers() {
        Result result = rig().workload("burstSize", 100)
                .workload("burstEvery", "2s")
                .driver("capacity", 1000)
                .run();
        assertThat(perSecond(result)).containsExactly(100L, 0L, 100L, 0L, 100L, 0L, 100L, 0L, 100L, 0L);
        assertThat(result.summary().publishLatencyMs().max()).isCloseTo(100, within(1.0));
    }

    /** A queue with random arrivals and a fixed service time s at load r has a mean time of s + r s / 2 (1 - r). */
    @Test
    void poissonArrivalsQueueAsTheoryPredicts() {
        Result result = rig().workload("producerRate", 500)
                .workload("testDuration", "40s")
                .workload("arrivals", "poisson")
                .driver("capacity", 1000)
                .run();
        assertThat(perSecond(result).stream().distinct()).hasSizeGreaterThan(15);
        assertThat(result.summary().messages().sent()).isEqualTo(20_000);
        assertThat(result.summary().publishLatencyMs().mean()).isCloseTo(1.5, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rateSteps=[5, fast] | must list 1 to 100 rates",
                "rateSteps=[] | must list 1 to 100 rates",
                "rateSteps=[5];burstEvery=1s | both give the rate",
                "producerRate=max;rampTo=5 | a ramp needs one rate",
                "producerRate=max;arrivals=poisson | a closed loop has no schedule",
                "arrivals=poisson;burstSize=2 | at random or in bursts",
                "producerRate=0;burstSize=5 | too short to judge bursts",
                "burstEvery=0s | must come to",
                "producerRate=0;searchStepDuration=10ms | at least 1s"
            })
    void keysThatCannotWorkAreRefused(String keys, String message) {
        assertThatThrownBy(() -> read(keys))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rateSteps=[5, 0.5]",
                "rampTo=9;arrivals=poisson",
                "burstSize=5;burstEvery=8ms",
                "producerRate=0;searchStepDuration=2s",
                "keyDistributor=zipf;keyCount=7;zipfExponent=1.5"
            })
    void resolvedSettingsReadBackTheSame(String keys) {
        Workload workload = read(keys);
        assertThat(WorkloadReader.read(workload.settings()))
                .usingRecursiveComparison()
                .ignoringFields("warnings")
                .isEqualTo(workload);
    }

    private static Workload read(String keys) {
        return WorkloadReader.read(
                Path.of(System.getProperty("brokerbench.home"), "workloads/50-topics.yaml"),
                Overrides.parse(List.of(keys.split(";"))));
    }
}
