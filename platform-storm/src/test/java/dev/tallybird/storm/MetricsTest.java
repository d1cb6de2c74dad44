package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Counting;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import dev.tallybird.Counter;
import dev.tallybird.Trapped;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongPredicate;
import org.apache.storm.Config;
import org.apache.storm.metrics2.reporters.StormReporter;
import org.junit.jupiter.api.Test;

class MetricsTest extends ClusterFixture {
    private static final Map<Object, MetricRegistry> REGISTRIES = new ConcurrentHashMap<>();
    private static final Counter ODD = new Counter("odd numbers");

    @Test
    void whatIsCommittedReachesAReporterOnceThoughCommitsFail() throws Exception {
        append("numbers", "1\n2\n3\noops\n");
        probe.failCommits(4);
        Tail job = Producer.source(lines())
                .map(Long::parseLong)
                .sumByKey(counts(), (number, out) -> {
                    ODD.add(number % 2);
                    out.emit("sum", number);
                })
                .trap(TextFiles.sink(directory.resolve("trap"), Batcher.single(), Trapped::toLine));
        try (RunningJob running = startReporting(job)) {
            running.drain();
            assertThat(read("summer-1", "events")).isEqualTo(4);
            assertThat(read("summer-1", "commits")).isPositive();
            assertThat(read("summer-1", "counter-odd numbers")).isEqualTo(2);
            assertThat(read("summer-2", "trapped")).isEqualTo(1);
        }
    }

    @Test
    void aStalledStoreBoundsWhatIsReadAndShowsAsLag() throws Exception {
        int lines = 400_000;
        String line = "some twenty letters\n";
        append("backlog", line.repeat(lines));
        CountDownLatch store = probe.holdCommits();
        probe.failCommits(2);
        Probe calls = probe;
        Tail job = Producer.source(lines())
                .filter(text -> calls.call() > 0)
                .sumByKey(counts(), (text, out) -> out.emit("lines", 1L));
        try (RunningJob running = startReporting(job)) {
            try {
                await("lag-offsets", lag -> lag == (long) lines * line.length());
                await("lag-millis", lag -> lag > 2_000);
                assertThat(probe.calls()).isLessThan(lines / 20);
            } finally {
                store.countDown();
            }
            running.drain();
            await("lag-offsets", lag -> lag == 0);
            await("lag-millis", lag -> lag < 2_000);
            assertThat(read("summer-1", "events")).isEqualTo(lines);
        }
        assertThat(probe.faultsLeft()).isZero();
        assertThat(totals(counts())).isEqualTo(Map.of("lines", (long) lines));
    }

    @Test
    void aHaltedPartitionShowsWithItsLag() throws Exception {
        append("numbers", "oops\n");
        try (RunningJob running = startReporting(
                Producer.source(lines()).sumByKey(counts(), (line, out) -> out.emit("sum", Long.parseLong(line))))) {
            await("halted-partitions", halted -> halted == 1);
            assertThat(read("spout-1", "lag-offsets")).isEqualTo(5);
            running.skip(running.halts().get(0));
            await("counter-skipped records", skipped -> skipped == 1);
            await("halted-partitions", halted -> halted == 0);
        }
    }

    @Test
    void lateEventsAreCounted() throws Exception {
        var versions = VersionedStore.at(directory.resolve("versions"));
        var firstHour = new Progress(new DateRange(0, 3_600_000), List.of());
        versions.target(COUNTS).publish(new Publication(1, "run", List.of(), true, firstHour));
        append("times", "5\n3599999\n3600000\n");
        Source<String> times = TextFiles.parsed(input().toString(), line -> line, Long::parseLong);
        try (RunningJob running = startReporting(wordCount(times, HybridStore.of(COUNTS, versions, layer(4))))) {
            running.drain();
            assertThat(read("summer-1", "late-events")).isEqualTo(2);
        }
    }

    private RunningJob startReporting(Tail job) {
        return StormPlatform.local(Options.none().transformConfig(settings -> {
                    settings.put(
                            Config.TOPOLOGY_METRICS_REPORTERS,
                            List.of(Map.of(
                                    "class",
                                    Reporter.class.getName(),
                                    "test",
                                    probe.id().toString())));
                    return settings;
                }))
                .plan(job)
                .start();
    }

    private void await(String metric, LongPredicate condition) throws InterruptedException {
        while (!condition.test(read("", metric))) {
            Thread.sleep(20);
        }
    }

    /** The sum over a component's tasks. */
    private long read(String component, String metric) {
        return REGISTRIES.getOrDefault(probe.id().toString(), new MetricRegistry()).getMetrics().entrySet().stream()
                .filter(named ->
                        named.getKey().contains(component) && named.getKey().endsWith("tallybird-" + metric))
                .mapToLong(named -> named.getValue() instanceof Gauge<?> gauge
                        ? ((Number) gauge.getValue()).longValue()
                        : ((Counting) named.getValue()).getCount())
                .sum();
    }

    /** Storm makes one in each worker. */
    public static final class Reporter implements StormReporter {
        @Override
        @SuppressWarnings("deprecation") // It is the one that Storm leaves abstract.
        public void prepare(MetricRegistry registry, Map<String, Object> topology, Map<String, Object> own) {
            REGISTRIES.put(String.valueOf(own.get("test")), registry);
        }

        @Override
        public void start() {}

        @Override
        public void stop() {}

        @Override
        public void close() {}
    }
}
