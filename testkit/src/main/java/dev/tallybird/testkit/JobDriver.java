package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Counter;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.memory.MemoryPlan;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Coverage;
import dev.tallybird.store.Reading;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job under a clock that the test controls, in the calling thread and with no engine. Not thread-safe.
 *
 * <p>The online layer is always up to date, as if the events had arrived in the order of their times. The offline layer moves only in
 * {@link #runBatch}. The job's stores and sinks are never touched, so they may be the real ones. Keys, totals and sinks' records go
 * through their codecs.
 *
 * <p>The first read after a {@link #send} runs the job over all events so far, and throws what the job throws.
 */
public final class JobDriver {
    private final Set<TestSource<?>> sources = new HashSet<>();
    private long now;
    private OptionalLong foldingSeed = OptionalLong.empty();
    private @Nullable Supplier<MemoryPlan> planner;
    private @Nullable MemoryResult online;
    private @Nullable BatchRun offline;

    private JobDriver(Instant start) {
        this.now = start.toEpochMilli();
    }

    public static JobDriver startingAt(Instant start) {
        return new JobDriver(start);
    }

    /** A new, empty source. Errors name an event as {@code name:index}, counting from 0. */
    public <T> TestSource<T> source(String name) {
        if (sources.stream().anyMatch(source -> source.describe().equals(name))) {
            throw new IllegalArgumentException("the driver already has a source named '" + name + "'");
        }
        var source = new TestSource<T>(name);
        sources.add(source);
        return source;
    }

    public void start(Tail job) {
        start(job, Options.none());
    }

    /**
     * Checks the job, and makes it the one that this driver runs.
     *
     * @throws PlanException listing all that is wrong with it
     */
    public void start(Tail job, Options options) {
        if (planner != null) {
            throw new IllegalStateException("the driver already has a job");
        }
        MemoryPlatform platform = MemoryPlatform.create(options);
        platform.plan(job);
        planner = () -> platform.plan(job).keepingDeltas();
    }

    /**
     * Makes both layers fold deltas into changes at random, as engines may, where otherwise each delta is a change of its own. A job
     * whose outputs depend on {@code seed} will vary in production too.
     */
    public void foldChanges(long seed) {
        foldingSeed = OptionalLong.of(seed);
        online = null;
    }

    public Instant now() {
        return Instant.ofEpochMilli(now);
    }

    public void advance(Duration step) {
        if (step.isNegative()) {
            throw new IllegalArgumentException("the clock cannot go back, by " + step + "; send a late event instead");
        }
        now = Math.addExact(now, step.toMillis());
    }

    /** Sends an event that is dated now. */
    public <T> void send(TestSource<T> source, T event) {
        send(source, event, now());
    }

    /** Sends an event with a time of its own. If a batch run has covered that time, reads lack the event until the next. */
    public <T> void send(TestSource<T> source, T event, Instant time) {
        if (!sources.contains(source)) {
            throw new IllegalArgumentException("the source '" + source.describe() + "' belongs to another driver");
        }
        source.add(new Timed<>(requireNonNull(event, "an event is null"), time.toEpochMilli()));
        online = null;
    }

    /** Publishes a version of each store, with the events so far that lie in the batches that the clock has closed. */
    public void runBatch() {
        offline = new BatchRun(offline == null ? 1 : offline.number() + 1, now, result());
    }

    /** The key's total over both layers, or nothing if no event has touched it. */
    public <K, V> Optional<V> get(Store<K, V> store, K key) {
        return read(store, key).total();
    }

    /** The key's total with its offline and online parts, as a {@link StoreClient} would give it. */
    public <K, V> Reading<K, V> read(Store<K, V> store, K key) {
        return layers(store).read(key);
    }

    /** Each key's total over both layers. Keys are compared and ordered by their encoded bytes. */
    public <K, V> SortedMap<K, V> totals(Store<K, V> store) {
        return layers(store).totals();
    }

    /** What the online layer has written to a sink or trap, in the order of the events' times. */
    public <T> List<T> written(Sink<T> sink) {
        List<Timed<T>> records = result().writtenWithTimes(sink);
        records.forEach(record -> sink.encode(record.value(), record.time(), new ByteWriter()));
        return records.stream().map(Timed::value).toList();
    }

    /** What the online layer has added to each {@link Counter}. */
    public SortedMap<String, Long> counters() {
        return result().counters();
    }

    private <K, V> Layers<K, V> layers(Store<K, V> store) {
        List<Timed<Pair<K, V>>> all = result().deltas(store);
        if (offline == null) {
            return new Layers<>(store.schema(), new Coverage(Optional.empty(), Optional.of(now())), List.of(), all);
        }
        Batcher batcher = store.schema().batcher();
        var version = new Coverage.Offline(
                offline.number(),
                new DateRange(Long.MIN_VALUE, batcher.startOf(batcher.firstOpenAt(offline.time()))),
                Instant.ofEpochMilli(offline.time()));
        return new Layers<>(
                store.schema(),
                new Coverage(Optional.of(version), Optional.of(now())),
                offline.result().deltas(store),
                all);
    }

    private MemoryResult result() {
        if (planner == null) {
            throw new IllegalStateException("the driver has no job; call start first");
        }
        if (online == null) {
            MemoryPlan plan = planner.get();
            online = (foldingSeed.isPresent() ? plan.folding(foldingSeed.getAsLong()) : plan).run();
        }
        return online;
    }

    private record BatchRun(long number, long time, MemoryResult result) {}
}
