package io.brokerbench.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and checks workloads. */
public final class WorkloadReader {
    private WorkloadReader() {}

    /**
     * Reads a file. With a sweep every swept value is checked, and the workload has the first of each.
     *
     * @throws BadInputException with every problem in the file and in the overrides
     */
    public static Workload read(Path path, Overrides overrides) {
        return read(FileKind.WORKLOAD.read(path), overrides, Optional.of(path));
    }

    /**
     * Reads {@link Workload#settings} back, also after they have been through JSON. The workload is the
     * same but for its warnings, which have no file to name.
     *
     * @throws BadInputException also if the workload had a payload file, whose path the settings lack
     */
    public static Workload read(Map<String, Object> settings) {
        return read(Node.of(settings, Origin.of("workload settings")), Overrides.none(), Optional.empty());
    }

    private static Workload read(Node.Block file, Overrides overrides, Optional<Path> path) {
        Findings findings = new Findings();
        Sweep sweep =
                Sweep.read(new SettingsBlock(WrittenKeys.of(file, overrides.workloadKeys()), findings), overrides);
        Map<String, List<String>> swept = sweep.resolve(
                point -> readPoint(file, point, findings, path, Map.of()).settings());
        Workload workload = readPoint(file, sweep.firstPoint(), findings, path, swept);
        findings.throwProblems();
        return workload;
    }

    private static Workload readPoint(
            Node.Block file,
            Map<String, Node> overrides,
            Findings findings,
            Optional<Path> path,
            Map<String, List<String>> sweep) {
        SettingsBlock keys = new SettingsBlock(WrittenKeys.of(file, overrides), findings);
        Workload workload = new WorkloadKeys(keys, path).read(sweep);
        keys.checkKeys();
        return workload;
    }
}
