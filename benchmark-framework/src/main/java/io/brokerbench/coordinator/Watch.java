package io.brokerbench.coordinator;

import io.brokerbench.driver.Clock;
import io.brokerbench.local.NodeProcess;
import io.brokerbench.metrics.Timeline;
import io.brokerbench.probe.Profiler;
import io.brokerbench.probe.Scraper;
import io.brokerbench.protocol.Causes;
import io.brokerbench.protocol.Machine;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Sentences;
import io.brokerbench.usage.Readings;
import io.brokerbench.usage.Source;
import io.brokerbench.usage.Usage;
import io.brokerbench.workload.Scraping;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads machines, processes and endpoints while a load runs, each from a thread of its own, so that a slow
 * one holds up nothing. Readings fall on the edges of the warm-up and the window, which keeps the two apart.
 */
final class Watch {
    private static final long SECOND = 1_000_000_000;
    /** How long a tick waits for a reading that is due. */
    private static final long PATIENCE_NANOS = 5 * SECOND;

    /** How long it waits for a process that stands still. */
    private static final long STALL_NANOS = 30 * SECOND;

    private static final long LAST_LOOK_NANOS = 2 * SECOND;

    private final Clock clock;

    private final List<Feed> feeds = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final List<Scraper> scrapers = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private List<Survey.Post> posts = List.of();
    private List<Source> sources = List.of();
    private Map<String, String> sourceOfControlled = Map.of();
    private Optional<Profiles> profiles = Optional.empty();
    /** The load that is being followed, or null. */
    private volatile Timeline current;

    private volatile long lookedForNanos;

    Watch(Clock clock) {
        this.clock = clock;
    }

    /** Finds out what there is to watch. Whatever cannot be reached now fails the run, before it has cost any time. */
    void open(WatchPlan plan, List<NamedWorker> workers, List<NodeProcess> controlled) {
        Survey survey = new Survey(plan, workers, controlled, clock);
        sourceOfControlled = survey.sourceOfControlled();
        posts = survey.posts().stream()
                .filter(post -> !post.sources().isEmpty())
                .toList();
        posts.forEach(post -> feeds.add(new Feed(
                post.address().equals(NamedWorker.IN_PROCESS) ? "this machine" : post.address(),
                SECOND,
                post.sources(),
                post.machine()::read,
                clock)));
        plan.scraping().endpoints().forEach(url -> scrape(new Scraper(url, plan.scraping()), plan.scraping(), survey));
        sources = survey.sources();
        warnings.addAll(survey.warnings());
        profiles = plan.profiles().map(Profiles::new);
        profiles.ifPresent(wanted -> posts.forEach(post -> wanted.take(post, Profiler.Step.PREPARE, 0)));
        // The first look loads classes, which is better done before the load.
        feeds.subList(0, posts.size()).forEach(Feed::look);
    }

    private void scrape(Scraper scraper, Scraping scraping, Survey survey) {
        try {
            Readings first = scraper.read();
            if (first.counters().isEmpty() && first.gauges().isEmpty()) {
                warnings.add("As the run began, the filter chose no series of " + scraper.address() + ".");
            }
        } catch (IOException e) {
            throw new RunFailure("cannot scrape " + scraper.address() + ": " + Causes.describe(e));
        }
        String name = survey.add(scraper);
        scrapers.add(scraper);
        feeds.add(new Feed(
                scraper.address(),
                scraping.every().toNanos(),
                Map.of(name, name),
                query -> {
                    Readings readings = scraper.read();
                    return new Machine.Snapshot(System.nanoTime(), Map.of(name, readings));
                },
                clock));
    }

    boolean profiles() {
        return profiles.isPresent();
    }

    List<Source> sources() {
        return sources;
    }

    /** An event is about to act on this process, so that a gap in its readings is no news. */
    void excuse(NodeProcess process) {
        Optional.ofNullable(sourceOfControlled.get(process.name()))
                .ifPresent(source -> feeds.forEach(feed -> feed.excuse(source)));
    }

    /** Reads along a load until {@link #rest}. */
    void follow(Timeline timeline) {

        threads.clear();
        current = timeline;
        feeds.forEach(feed -> threads.add(clock.start("brokerbench-watch", () -> lookAlong(feed, timeline))));
    }

    /** Takes the load's timeline with a shorter warm-up. */
    void replan(Timeline timeline) {
        current = timeline;
    }

    /** Profiles the window of the load that is being followed, if that is wanted. */
    void profile(Timeline timeline) {
        profiles.ifPresent(wanted -> posts.forEach(
                post -> threads.add(clock.start("brokerbench-profile", () -> record(wanted, post, timeline)))));
    }

    /** Whether all that can be known about the time up to this moment is in. */
    boolean covers(long nanos) {
        long waited = clock.nanoTime() - nanos;
        return feeds.stream()
                .allMatch(feed -> feed.isStalledAt(nanos)
                        ? waited > STALL_NANOS
                        : feed.hasLookedSince(nanos) || waited > feed.periodNanos() + PATIENCE_NANOS);
    }

    /** A tick, with what was read during it. */
    Interval annotate(Interval tick, long fromNanos, long toNanos) {
        if (feeds.isEmpty()) {
            return tick;
        }
        Usage.Sum sum = new Usage.Sum();
        feeds.forEach(feed -> feed.addUsage(sum, fromNanos, toNanos));
        Optional<Feed.Pause> longest = feeds.stream()
                .flatMap(feed -> feed.pausesIn(fromNanos, toNanos))
                .max(Comparator.comparingLong(Feed.Pause::millis));
        return tick.watched(sum.usage(), peak -> longest.map(pause -> peak.withPause(pause.millis(), pause.source()))
                .orElse(peak));
    }

    void forgetBefore(long nanos) {
        feeds.forEach(feed -> feed.forgetBefore(nanos));
    }

    /** Ends the reading, after a last look for whatever has not been read since this moment. */
    void rest(long lastNanos) {
        lookedForNanos = lastNanos;
        current = null;
        threads.forEach(clock::unpark);
        long deadline = clock.nanoTime() + LAST_LOOK_NANOS;
        while (!feeds.stream().allMatch(feed -> feed.hasLookedSince(lastNanos)) && clock.nanoTime() < deadline) {
            clock.parkUntil(Math.min(deadline, clock.nanoTime() + SECOND / 100));
        }
    }

    /** Fetches the profiles, and gives their files. */
    List<Path> saveProfiles() {
        return profiles.stream()
                .flatMap(wanted -> posts.stream().flatMap(post -> wanted.save(post).stream()))
                .toList();
    }

    List<String> warnings() {
        List<String> all = new ArrayList<>(warnings);
        feeds.forEach(feed -> feed.warning().ifPresent(all::add));
        scrapers.stream()
                .filter(scraper -> scraper.leftOut() > 0)
                .forEach(scraper -> all.add(Sentences.counting(
                        "%,d series of %s {was|were} left out; choose fewer with --scrape-series, or raise --scrape-max-series.",
                        scraper.leftOut(), scraper.address())));
        profiles.ifPresent(wanted -> wanted.warnings().forEach(all::add));
        return all;
    }

    private void lookAlong(Feed feed, Timeline timeline) {
        for (Timeline latest = timeline;
                waitUntil(nextLook(latest, feed.periodNanos()), timeline);
                latest = Objects.requireNonNullElse(current, latest)) {
            feed.look();
        }
        if (!feed.hasLookedSince(lookedForNanos)) {
            feed.look();
        }
    }

    private void record(Profiles wanted, Survey.Post post, Timeline timeline) {
        long start = timeline.startOfStep(Plan.WINDOW);
        long end = timeline.startOfStep(Plan.STEPS);
        if (waitUntil(start, timeline)) {
            wanted.take(post, Profiler.Step.START, end - start);
            if (waitUntil(end, timeline)) {
                wanted.take(post, Profiler.Step.STOP, 0);
            }
        }
    }

    /** Returns false if the load has ended before. */
    private boolean waitUntil(long nanos, Timeline load) {
        while (isFollowing(load) && clock.nanoTime() < nanos) {
            clock.parkUntil(nanos);
        }
        return isFollowing(load);
    }

    private boolean isFollowing(Timeline load) {
        Timeline followed = current;
        return followed != null && followed.startNanos() == load.startNanos();
    }

    private long nextLook(Timeline timeline, long periodNanos) {
        long now = clock.nanoTime();
        long next = timeline.startNanos();
        for (int step = 0; step <= Plan.STEPS && now >= timeline.startOfStep(step); step++) {
            next = now + periodNanos - (now - timeline.startOfStep(step)) % periodNanos;
            next = step < Plan.STEPS ? Math.min(next, timeline.startOfStep(step + 1)) : next;
        }
        return next;
    }
}
