package dev.tallybird.examples.demo;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Pair;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Sums;
import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.cli.EngineLog;
import dev.tallybird.examples.EmbeddedStores;
import dev.tallybird.examples.weblog.Traffic;
import dev.tallybird.examples.weblog.Weblog;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.rollup.RollupClient;
import dev.tallybird.rollup.Windowed;
import dev.tallybird.store.KeyRange;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.storm.RunningJob;
import dev.tallybird.storm.StormPlatform;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Runs the weblog job: the older part of a log on Hadoop, all of it on Storm. The merged read takes each hit from one
 * layer only. Takes a scratch directory, which the caller deletes, and optionally a log.
 */
public final class Demo {
    private static final int PAGES_SHOWN = 10;

    private Demo() {}

    public static void main(String[] arguments) {
        EngineLog.silence();
        int status = 0;
        try {
            Path scratch = Path.of(arguments[0]);
            run(arguments.length > 1 ? Path.of(arguments[1]) : SampleLog.write(scratch.resolve("access.log")), scratch);
        } catch (Exception e) {
            System.err.println("demo: " + TallybirdException.describe(e));
            status = 1;
        }
        // Storm leaves threads that would keep the JVM alive.
        System.exit(status);
    }

    private static void run(Path log, Path scratch) throws IOException, InterruptedException {
        if (!Files.isRegularFile(log)) {
            throw new TallybirdException(log + ": no such file");
        }
        LongSummaryStatistics times = PlainCount.times(log);
        if (times.getCount() == 0) {
            throw new TallybirdException(log + " is empty");
        }
        long span = times.getMax() - times.getMin();
        Batcher batcher = span > Duration.ofHours(3).toMillis() ? Batcher.hours(1) : Batcher.minutes(1);
        Instant boundary = Instant.ofEpochMilli(batcher.startOf(batcher.batchOf(times.getMin() + span / 3 * 2)));
        System.out.printf("Counting %,d hits in %s%n", times.getCount(), log.getFileName());

        var traffic = Weblog.pages(batcher).storedIn(schema -> EmbeddedStores.at(scratch, schema));
        Tail job = Weblog.traffic(Weblog.hitsIn(log.toString()), traffic);

        System.out.println("Hadoop: the hits before " + boundary);
        BatchPlatform.local(Options.none()).plan(job).run(DateRange.until(boundary));

        System.out.println("Storm:  the whole log, with the same job");
        try (RunningJob running = StormPlatform.local(Options.none()).plan(job).start()) {
            running.drain();
        }

        Map<String, Parts> pages = read(traffic.store());
        try (RollupClient<String, Traffic> client = traffic.openClient()) {
            printTop(
                    client.top(PAGES_SHOWN, KeyRange.all(), DateRange.ALL, Comparator.comparingLong(Traffic::hits)),
                    pages);
        }
        requireEqual(pages, PlainCount.count(log, boundary.toEpochMilli()));
        System.out.printf("%nThe hits of all %,d pages match a plain loop over the log.%n", pages.size());
    }

    private static Map<String, Parts> read(Store<Windowed<String>, Sums> days) {
        var pages = new HashMap<String, Parts>();
        try (StoreClient<Windowed<String>, Sums> client = days.openClient()) {
            client.forEach(day -> pages.merge(
                    day.key().key(),
                    new Parts(hits(day.offline()), hits(day.online()), hits(day.total())),
                    Parts::plus));
        }
        return pages;
    }

    private static long hits(Optional<Sums> sum) {
        return sum.map(Traffic.OF_HITS::present).map(Traffic::hits).orElse(0L);
    }

    private static void printTop(List<Pair<String, Traffic>> top, Map<String, Parts> pages) {
        System.out.printf(
                "%n%9s %9s %9s %9s %9s %9s  %s%n", "batch", "live", "hits", "clients", "median B", "p99 B", "page");
        for (Pair<String, Traffic> page : top) {
            Traffic traffic = page.value();
            System.out.printf(
                    "%s %,9.0f %,9.0f %,9.0f  %s%n",
                    columns(requireNonNull(pages.get(page.key()))),
                    traffic.clients().value(),
                    traffic.sizes().median().value(),
                    traffic.sizes().quantile(0.99).value(),
                    page.key());
        }
        System.out.printf(
                "%s %29s  (all pages)%n", columns(pages.values().stream().reduce(new Parts(0, 0, 0), Parts::plus)), "");
    }

    private static String columns(Parts parts) {
        return String.format("%,9d %,9d %,9d", parts.batch(), parts.live(), parts.total());
    }

    static void requireEqual(Map<String, Parts> stored, Map<String, Parts> expected) {
        var pages = new TreeSet<>(stored.keySet());
        pages.addAll(expected.keySet());
        for (String page : pages) {
            if (!Objects.equals(stored.get(page), expected.get(page))) {
                throw new TallybirdException("the store has " + stored.get(page) + " for " + page
                        + ", but a plain loop finds " + expected.get(page));
            }
        }
    }
}
