package dev.tallybird.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.option.BroadcastLimit;
import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.services.Services;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Many short runs of a job with joins, over files that come late, change and move, against one pass in memory. */
class RandomJoinRunsTest {
    private static final int HOURS = 12;

    private final Workspace writes;
    private final Workspace reads;
    private final Workspace updates;
    private final List<Store<String, Long>> stores = new ArrayList<>();

    RandomJoinRunsTest(@TempDir Path directory) throws IOException {
        this.writes = new Workspace(directory.resolve("writes"));
        this.reads = new Workspace(directory.resolve("reads"));
        this.updates = new Workspace(directory.resolve("updates"));
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("tallybird.joinRuns", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void manyRunsEqualOne(long seed) throws IOException {
        var random = new SplittableRandom(seed);
        Tail job = job(random);
        BatchPlan plan = BatchPlatform.local(Options.defaults(
                        new BroadcastLimit(random.nextInt(2) << 20), new FlatMapShards(random.nextInt(4) == 0 ? 2 : 0)))
                .plan(job);

        for (int hour = 0; hour < HOURS; hour += 2) {
            for (Workspace files : List.of(writes, reads, updates)) {
                edit(files, hour, random);
            }
            BatchResult result = plan.run(random.nextBoolean() ? DateRange.ALL : until(hour + random.nextInt(4)));
            if (random.nextInt(3) == 0) {
                loseSomePublications(result, random);
            }
        }
        plan.run();

        MemoryResult expected = MemoryPlatform.create().plan(job).run();
        for (Store<String, Long> store : stores) {
            assertThat(Workspace.totalsOf(store))
                    .as(store.schema().name())
                    .isNotEmpty()
                    .isEqualTo(expected.totals(store));
        }
    }

    private Tail job(SplittableRandom random) {
        Store<String, Long> written = store("written", random);
        Store<String, Long> granted = store("granted", random);
        Service<String, Long> prices = Services.windowed(
                Duration.ofHours(random.nextBoolean() ? 1 : 100),
                TextFiles.parsed(updates.inputs.toString(), Event::parse, Event::time),
                Codecs.string(),
                Event::key,
                update -> Optional.of(Long.parseLong(update.text())));
        var asking = reads.events.mapToPair(event -> Pair.of(event.key(), Long.parseLong(event.text())));
        List<Tail> tails = new ArrayList<>();
        tails.add(writes.events.sumByKey(written, (event, out) -> out.emit(event.key(), Long.parseLong(event.text()))));
        var seen = asking.leftJoin(Services.store(written))
                .mapValues(joined -> joined.value() * joined.match().orElse(1L))
                .sumByKey(store("seen", random));
        // A later reader's rebuild takes its stores along, and could hide that one of them missed the need for it.
        tails.add(
                random.nextBoolean()
                        ? seen
                        : seen.filterValues(change -> change.previous().isEmpty())
                                .sumByKey(store("keys seen", random), (change, out) -> out.emit("keys", 1L)));
        tails.add(asking.leftJoin(prices)
                .mapValues(joined -> joined.value() * joined.match().orElse(1L))
                .sumByKey(store("priced", random)));
        tails.add(asking.leftJoin(Services.store(granted))
                .filterValues(joined -> joined.match().orElse(0L) + joined.value() <= 200)
                .mapValues(Joined::value)
                .sumByKey(granted));
        return tails.stream().reduce(Tail::also).orElseThrow();
    }

    private Store<String, Long> store(String name, SplittableRandom random) {
        Batcher batcher = random.nextInt(6) == 0 ? Batcher.single() : Batcher.hours(random.nextInt(1, 4));
        stores.add(writes.store(name, Monoids.longSum(), batcher));
        return stores.get(stores.size() - 1);
    }

    /** As a crash between them would, but in any order. */
    private void loseSomePublications(BatchResult result, SplittableRandom random) throws IOException {
        for (BatchResult.OutputResult output : result.outputs()) {
            boolean isNew = output.outcome() == BatchResult.Outcome.PUBLISHED
                    || output.outcome() == BatchResult.Outcome.REBUILT;
            if (isNew && random.nextBoolean()) {
                String name = output.output().replaceAll(".*'(.*)'", "$1");
                Files.delete(writes.outputs.resolve(name + "/versions/" + output.version()));
            }
        }
    }

    private static void edit(Workspace files, int hour, SplittableRandom random) throws IOException {
        List<Path> existing = Workspace.filesUnder(files.inputs);
        String old = hour == 0
                ? ""
                : existing.get(random.nextInt(existing.size())).getFileName().toString();
        switch (hour == 0 ? -1 : random.nextInt(12)) {
            case 0 -> files.rename(old, old + " moved");
            case 1 -> files.write(old, events(0, hour, random));
            case 2 -> files.write("late" + hour, events(0, hour, random));
            case 3 -> files.write("ahead" + hour, events(hour, HOURS, random));
            case 4 -> {}
            default -> files.write("file" + hour, events(hour, hour + 2, random));
        }
    }

    private static List<Event> events(int fromHour, int toHour, SplittableRandom random) {
        return random.ints(5, 4 * fromHour, 4 * toHour)
                .mapToObj(quarter ->
                        Event.at(quarter / 4.0, "k" + random.nextInt(3), Integer.toString(random.nextInt(2, 60))))
                .toList();
    }

    private static DateRange until(int hour) {
        return DateRange.until(Instant.ofEpochMilli(hour * Event.HOUR));
    }
}
