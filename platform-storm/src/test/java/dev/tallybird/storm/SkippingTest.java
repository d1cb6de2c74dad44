package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SkippingTest extends ClusterFixture {
    @Test
    void aHaltOutlastsARestartAndASkipLosesExactlyItsRecordForGood() throws Exception {
        append("numbers", "1\n2 oops 3\n4\n2 oops 3\n5\n");
        Source<String> source = lines();
        Tail job = numbers(source, counts());
        HaltedPartition first;
        try (RunningJob running = start(job)) {
            first = haltOf(running);
        }
        assertThat(first.reason()).contains("numbers:2");

        try (RunningJob running = start(job)) {
            assertThat(haltOf(running)).isEqualTo(first);
            running.skip(first);
            HaltedPartition second = haltOf(running);
            assertThat(second.reason()).isEqualTo(first.reason().replace("numbers:2", "numbers:4"));
            assertThatThrownBy(() -> running.skip(first)).hasMessageContaining("no partition is halted");

            running.skip(second);
            running.drain();
            assertThat(running.halts()).isEmpty();
            assertThat(running.counters()).isEqualTo(Map.of("skipped records", 2L));
        }
        assertThat(totals(counts())).isEqualTo(Map.of("1", 1L, "4", 1L, "5", 1L));

        run(Tail.all(numbers(source, store("added")), job), Options.none());
        assertThat(totals(store("added"))).isEqualTo(totals(counts()));
    }

    @Test
    void aChangeThatFailsAfterASumIsSkippedAndItsDeltaKept() throws Exception {
        append("words", "1 oops 2 2\n");
        Tail job = Producer.source(lines())
                .flatMap(line -> List.of(line.split(" ")))
                .sumByKey(counts(), (word, out) -> out.emit(word, 1L))
                .sumByKey(
                        store("weighted"),
                        (pair, out) -> out.emit(
                                "all", Long.parseLong(pair.key()) * pair.value().delta()));
        try (RunningJob running = start(job)) {
            running.skip(haltOf(running));
            running.drain();
            assertThat(running.counters()).isEqualTo(Map.of("skipped records", 1L));
        }
        assertThat(totals(counts())).isEqualTo(Map.of("1", 1L, "oops", 1L, "2", 2L));
        assertThat(totals(store("weighted"))).isEqualTo(Map.of("all", 5L));
    }

    @Test
    void anOverflowCannotBeSkipped() throws Exception {
        append("numbers", (Long.MAX_VALUE + "\n").repeat(2));
        try (RunningJob running = start(
                Producer.source(lines()).sumByKey(counts(), (line, out) -> out.emit("sum", Long.parseLong(line))))) {
            HaltedPartition halt = haltOf(running);
            assertThat(halt.skippable()).isFalse();
            assertThatThrownBy(() -> running.skip(halt))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContainingAll("cannot be skipped", "key sum");
        }
    }

    private static HaltedPartition haltOf(RunningJob running) {
        assertThatThrownBy(running::drain).isInstanceOf(RecordException.class);
        assertThat(running.halts()).hasSize(1);
        return running.halts().get(0);
    }

    /** A bad line has already emitted a pair when it fails. */
    private static Tail numbers(Source<String> lines, Store<String, Long> store) {
        return Producer.source(lines)
                .sumByKey(
                        store,
                        (line, out) ->
                                List.of(line.split(" ")).forEach(word -> out.emit("" + Long.parseLong(word), 1L)));
    }
}
