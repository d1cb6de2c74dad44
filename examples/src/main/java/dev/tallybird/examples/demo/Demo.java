package dev.tallybird.examples.demo;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.cli.EngineLog;
import dev.tallybird.codec.Codecs;
import dev.tallybird.examples.EmbeddedStores;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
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
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/**
 * Counts hits per page: the older part of a log on Hadoop, all of it on Storm. The merged read takes each hit from one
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

        var hits = EmbeddedStores.at(scratch, StoreSchema.of("page-hits", Codecs.string(), Monoids.longSum(), batcher));
        Tail job = Producer.source(TextFiles.parsed(log.toString(), Hit::parse, Hit::time))
                .sumByKey(hits, (hit, out) -> out.emit(hit.page(), 1L));

        System.out.println("Hadoop: the hits before " + boundary);
        BatchPlatform.local(Options.none()).plan(job).run(DateRange.until(boundary));

        System.out.println("Storm:  the whole log, with the same job");
        try (RunningJob running = StormPlatform.local(Options.none()).plan(job).start()) {
            running.drain();
        }

        Map<String, Parts> pages = read(hits);
        printTop(pages);
        requireEqual(pages, PlainCount.count(log, boundary.toEpochMilli()));
        System.out.printf("%nAll %,d pages match a plain loop over the log.%n", pages.size());
    }

    private static Map<String, Parts> read(Store<String, Long> hits) {
        var pages = new HashMap<String, Parts>();
        try (StoreClient<String, Long> client = hits.openClient()) {
            client.forEach(page -> pages.put(
                    page.key(),
                    new Parts(
                            page.offline().orElse(0L),
                            page.online().orElse(0L),
                            page.total().orElseThrow())));
        }
        return pages;
    }

    private static void printTop(Map<String, Parts> pages) {
        System.out.printf("%n%9s %9s %9s  %s%n", "batch", "live", "total", "page");
        pages.entrySet().stream()
                .sorted(Comparator.comparingLong((Map.Entry<String, Parts> page) ->
                                -page.getValue().total())
                        .thenComparing(Map.Entry::getKey))
                .limit(PAGES_SHOWN)
                .forEach(page -> printRow(page.getKey(), page.getValue()));
        printRow("(all pages)", pages.values().stream().reduce(new Parts(0, 0, 0), Parts::plus));
    }

    private static void printRow(String page, Parts parts) {
        System.out.printf("%,9d %,9d %,9d  %s%n", parts.batch(), parts.live(), parts.total(), page);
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
