package io.brokerbench.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The threads of this process at one moment. */
record Threads(Set<Thread> alive) {
    /** These belong to the JDK or to JUnit, and come and go as they please. */
    private static final Pattern SHARED = Pattern.compile(
            "ForkJoinPool\\.commonPool.*|process reaper.*|Keep-Alive-.*|CompletableFutureDelayScheduler|junit-.*");

    static Threads now() {
        return new Threads(Set.copyOf(Thread.getAllStackTraces().keySet()));
    }

    /** These, and those that are running now whose names match. */
    Threads and(Predicate<String> excused) {
        Set<Thread> all = new HashSet<>(alive);
        now().alive().stream().filter(thread -> excused.test(thread.getName())).forEach(all::add);
        return new Threads(all);
    }

    void assertNoNewOnes(Duration patience) {
        Eventually.within(patience, () -> newOnes().isEmpty());
        assertThat(newOnes()).as("the threads that outlived their session").isEmpty();
    }

    private List<String> newOnes() {
        return now().alive().stream()
                .filter(thread -> !alive.contains(thread))
                .map(Thread::getName)
                .filter(SHARED.asMatchPredicate().negate())
                .toList();
    }
}
