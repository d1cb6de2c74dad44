package dev.tallybird.testkit;

import static dev.tallybird.testkit.Fixtures.count;
import static dev.tallybird.testkit.Fixtures.pairs;
import static dev.tallybird.testkit.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.PlanException;
import dev.tallybird.TallybirdException;
import dev.tallybird.Trapped;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What stops a job, and what a trap takes instead. */
interface FailureLaws extends Trial {
    @Test
    default void aFunctionThatThrowsIsReportedWithItsRecordAndNode() {
        Producer<Integer> numbers = words("1", "2", "three")
                .filter(word -> true)
                .name("before")
                .map(Integer::parseInt)
                .name("parse");

        assertThatThrownBy(() ->
                        run(count(numbers, counts("numbers", Codecs.ints())).name("after")))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("element 2", "map #3 in 'parse'", "NumberFormatException", "three");
    }

    @Test
    @SuppressWarnings("NullAway") // Users need not run a null checker.
    default void aNullResultIsReportedWithItsRecordAndNode() {
        Map<String, String> known = Map.of("a", "b");

        assertThatThrownBy(() -> run(count(words("a", "z").map(known::get).name("look up"), counts("counts"))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("element 1", "map #2 in 'look up'", "null");
    }

    @Test
    default void anOverflowIsReportedWithItsKeyAndStore() {
        Tail job = words("big", "big").sumByKey(counts("totals"), (word, out) -> out.emit(word, Long.MAX_VALUE));

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("key big", "store 'totals'", "overflow");
    }

    @Test
    default void aCaptureThatCannotBeCarriedFailsThePlan() {
        Thread thread = Thread.currentThread();
        Tail job = count(words("a").map(word -> word + thread.getName()).name("tag"), counts("counts"));

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("map #2 in 'tag'", "Thread");
    }

    @Test
    default void anOptionForAnUnknownNameFailsThePlan() {
        Tail job = count(words("a"), counts("counts")).name("words");

        assertThatThrownBy(() -> run(job, Options.forName("wrods", new CacheSize(1))))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("'wrods'", "words");
    }

    @Test
    default void aTrapTakesWhatFailsAndOtherBranchesGoOn() {
        Producer<String> source = Producer.source(Source.of(List.of("1", "two", "unreadable", "-3", "1"), text -> {
            if (text.equals("unreadable")) {
                throw new IllegalArgumentException("no time");
            }
            return 0;
        }));
        Store<String, Long> all = counts("all");
        Store<String, Long> roots = counts("roots");
        Sink<Trapped> trap = newSink(Trapped::toLine);

        run(Tail.all(
                        source.map(Long::parseLong)
                                .name("parse")
                                .sumByKey(roots, (number, out) -> {
                                    out.emit("seen", 1L);
                                    if (number < 0) {
                                        throw new ArithmeticException("negative");
                                    }
                                    out.emit("sum", 10 * number);
                                })
                                .name("add"),
                        count(source, all))
                .trap(trap));

        assertThat(mapOf(all)).isEqualTo(Map.of("1", 2L, "two", 1L, "-3", 1L));
        assertThat(mapOf(roots)).isEqualTo(Map.of("seen", 2L, "sum", 20L));
        assertThat(recordsIn(trap))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).matches(".*element 1\t.*'parse'\t.*NumberFormatException.*\ttwo"),
                        line -> assertThat(line).matches(".*element 2\tsource\t.*no time.*\tunreadable"),
                        line -> assertThat(line).matches(".*element 3\t.*'add'\t.*negative.*\t-3"));
    }

    @Test
    default void aFunctionAfterASumIsTrappedTooAndTheSumStands() {
        Store<String, Long> first = counts("first");
        Store<String, Long> second = counts("second");
        Sink<Trapped> trap = newSink(Trapped::toLine);

        run(pairs(new Event(0, "zero", 0), new Event(0, "five", 5))
                .sumByKey(first)
                .mapValues(change -> 10 / change.delta())
                .name("divide")
                .sumByKey(second)
                .trap(trap));

        assertThat(mapOf(first)).isEqualTo(Map.of("zero", 0L, "five", 5L));
        assertThat(mapOf(second)).isEqualTo(Map.of("five", 2L));
        assertThat(recordsIn(trap)).singleElement().asString().contains("'divide'", "ArithmeticException", "key=zero");
    }

    @Test
    default void aTrapNeverTakesAnOverflow() {
        Tail job = words("big", "big")
                .sumByKey(counts("totals"), (word, out) -> out.emit(word, Long.MAX_VALUE))
                .trap(newSink(Trapped::toLine));

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("key big", "overflow");
    }
}
