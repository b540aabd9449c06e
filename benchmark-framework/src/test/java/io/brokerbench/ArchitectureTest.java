package io.brokerbench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package uses only those before it. */
    private static final List<String> STAGES = Stream.of(
                    "workload",
                    "metrics",
                    "usage",
                    "probe",
                    "plugin",
                    "local",
                    "load",
                    "protocol",
                    "worker",
                    "http",
                    "stats",
                    "result",
                    "coordinator",
                    "calibration",
                    "doctor",
                    "compare",
                    "study",
                    "report",
                    "testbed",
                    "cli")
            .map(name -> "io.brokerbench." + name + "..")
            .toList();

    private static final JavaClasses FRAMEWORK = new ClassFileImporter().importPath("target/classes");

    @Test
    void everyClassBelongsToAStage() {
        classes().should().resideInAnyPackage(STAGES.toArray(String[]::new)).check(FRAMEWORK);
    }

    @Test
    void aStageUsesNoLaterOne() {
        for (int i = 0; i < STAGES.size() - 1; i++) {
            String[] later = STAGES.subList(i + 1, STAGES.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(STAGES.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(FRAMEWORK);
        }
    }

    @Test
    void theCoordinatorCannotTellLocalWorkersFromRemoteOnes() {
        noClasses()
                .that()
                .resideInAPackage("..coordinator..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(http\\..*|LocalWorker)")
                .check(FRAMEWORK);
    }

    @Test
    void onlyTheCommandLinePrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli..")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(FRAMEWORK);
    }

    @Test
    void nothingThatMeasuresReadsTheTimeOfDay() {
        noClasses()
                .that()
                .resideInAnyPackage("..metrics..", "..load..", "..worker..")
                .or()
                .haveSimpleName("ClockSync")
                .or()
                .haveSimpleName("Measurement")
                .should()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Instant.class, java.time.Clock.class)
                .check(FRAMEWORK);
    }

    @Test
    void noStaticFieldIsMutable() {
        com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields()
                .that()
                .areStatic()
                .should()
                .beFinal()
                .check(FRAMEWORK);
    }
}
