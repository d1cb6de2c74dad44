package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.service.Service;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultsTest extends ClusterFixture {
    @Test
    void aBadRecordHaltsOnlyItsPartitionAndTheRunResumesOnceItIsFixed() throws Exception {
        append("bad", "1\n2\n");
        Tail job = Producer.source(lines()).sumByKey(counts(), (line, out) -> out.emit("sum", Long.parseLong(line)));
        try (RunningJob running = start(job)) {
            running.drain();
            append("bad", "4\noops\n16\n");
            append("good", "100\n");
            assertThatThrownBy(running::drain)
                    .isInstanceOf(RecordException.class)
                    .hasMessageContainingAll("bad:4", "oops");

            append("good", "200\n");
            assertThatThrownBy(running::drain).isInstanceOf(RecordException.class);
            assertThat(running.halts()).hasSize(1);
            assertThat(totals(counts())).isEqualTo(Map.of("sum", 303L));
        }

        Files.writeString(input().resolve("bad"), "1\n2\n4\n8\n16\n");
        run(job, Options.none());
        assertThat(totals(counts())).isEqualTo(Map.of("sum", 331L));
    }

    @Test
    void aTruncatedFileStopsTheJobAndNamesTheLostRange() throws Exception {
        append("first", "a\nb\nc\n");
        try (RunningJob running = start(wordCount(lines(), counts()))) {
            running.drain();
            try (var file = new RandomAccessFile(input().resolve("first").toFile(), "rw")) {
                file.setLength(2);
            }
            assertThatThrownBy(running::await)
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContainingAll("first", "2 to 6");
        }
        assertThat(totals(counts())).isEqualTo(Map.of("a", 1L, "b", 1L, "c", 1L));
    }

    @Test
    void endsExactOnAStoreThatFailsNowAndThen() throws Exception {
        append("first", "a b c a\n".repeat(50_000));
        append("second", "d e a\n".repeat(50_000));
        probe.failCommits(8);
        var warnings = new CopyOnWriteArrayList<String>();
        try (RunningJob running =
                StormPlatform.local().plan(wordCount(lines(), counts())).start(warnings::add)) {
            running.drain();
        }
        assertThat(probe.faultsLeft()).isZero();
        assertThat(warnings).anyMatch(warning -> warning.contains("the commit was refused"));
        assertThat(totals(counts()))
                .isEqualTo(Map.of("a", 150_000L, "b", 50_000L, "c", 50_000L, "d", 50_000L, "e", 50_000L));
    }

    @Test
    void tasksThatStartWhileTheStoreIsDownWaitForIt() throws Exception {
        append("first", "a b a\n");
        probe.failOpens(3);
        var warnings = new CopyOnWriteArrayList<String>();
        try (RunningJob running =
                StormPlatform.local().plan(wordCount(lines(), counts())).start(warnings::add)) {
            running.drain();
        }
        assertThat(warnings).anyMatch(warning -> warning.contains("the store is down"));
        assertThat(totals(counts())).isEqualTo(Map.of("a", 2L, "b", 1L));
    }

    @Test
    void countsEachEventOnceThoughAReplayLooksUpAnotherKey() throws Exception {
        List<String> events = IntStream.range(0, 30_000).mapToObj(i -> "e" + i).toList();
        Files.write(input().resolve("first"), events);
        Store<String, String> store = Store.online(JOINED, layer(4));
        probe.failCommits(8);

        run(
                Producer.source(lines())
                        .mapToPair(line -> Pair.of(line, line))
                        .leftJoin(new Fickle(probe))
                        .sumByKey(
                                store,
                                (pair, out) -> out.emit(pair.value().match().orElseThrow(), pair.key() + " ")),
                Options.none());

        assertThat(probe.calls()).as("lookups, replays included").isGreaterThan(events.size());
        assertThat(String.join("", totals(store).values()).split(" "))
                .hasSize(events.size())
                .doesNotHaveDuplicates();
    }

    @Test
    void refusesASourceThatHasGainedOrLostAJoin() throws Exception {
        Producer<String> first = Producer.source(Source.of(List.of("a")).withId("first"));
        Producer<String> second = joined(Producer.source(Source.of(List.of("b")).withId("second")));
        Store<String, Long> other = Store.online(COUNTS, RocksDbStore.at(directory.resolve("other")));
        run(Tail.all(count(first.merge(second), counts()), count(joined(first).merge(second), other)), Options.none());

        for (Tail changed : List.of(count(joined(first).merge(second), counts()), count(first.merge(second), other))) {
            assertThatThrownBy(() -> run(changed, Options.none()))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContainingAll("first", "gained or lost a join");
        }
        run(count(first.merge(second), counts()), Options.none());
        assertThat(totals(counts())).isEqualTo(totals(other)).isEqualTo(Map.of("a", 1L, "b", 1L));
    }

    @Test
    void anErrorInAFunctionFailsTheJobButNotTheProcess() throws Exception {
        append("first", "a\n");
        Tail broken = Producer.source(lines()).sumByKey(counts(), (line, out) -> {
            throw new NoClassDefFoundError("com/example/Missing");
        });
        assertThatThrownBy(() -> run(broken, Options.none()))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("com/example/Missing");

        run(wordCount(lines(), counts()), Options.none());
        assertThat(totals(counts())).isEqualTo(Map.of("a", 1L));
    }

    private Producer<String> joined(Producer<String> words) {
        return words.mapToPair(word -> Pair.of(word, word))
                .leftJoin(new Fickle(probe))
                .map(Pair::key);
    }

    private static Tail count(Producer<String> words, Store<String, Long> store) {
        return words.sumByKey(store, (word, out) -> out.emit(word, 1L));
    }

    /** Seldom gives the same answer twice. */
    private record Fickle(Probe probe) implements Service<String, String> {
        @Override
        public String describe() {
            return "a fickle service";
        }

        @Override
        public Optional<View<String, String>> present() {
            return Optional.of(() -> (key, time) -> Optional.of("answer " + probe.call() % 101));
        }
    }
}
