package dev.tallybird.testkit;

import static dev.tallybird.testkit.Fixtures.HOUR;
import static dev.tallybird.testkit.Fixtures.count;
import static dev.tallybird.testkit.Fixtures.pairs;
import static dev.tallybird.testkit.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.Change;
import dev.tallybird.Joined;
import dev.tallybird.PlanException;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.Options;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Tail;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Joins against a store that the same job sums into. */
interface OwnStoreLaws extends Trial {
    @Test
    default void aJoinSeesOnlyEarlierWritesUnderAnyCacheSize() {
        var tails = new ArrayList<Tail>();
        var sinks = new ArrayList<Sink<String>>();
        Options options = Options.none();
        for (int size : List.of(0, 1, 10_000)) {
            String name = "cache-" + size;
            // An amount of 0 asks, and any other writes.
            List<Event> events =
                    List.of(new Event(0, "k", 0), new Event(1, "k", 5), new Event(2, "k", 0), new Event(3, "k", 7));
            KeyedProducer<String, Long> both =
                    pairs(Source.of(events, Event::time).withId(name));
            Store<String, Long> store = counts(name);
            Sink<String> sink = newSink(line -> line);
            tails.add(Tail.all(
                            both.filterValues(amount -> amount != 0).sumByKey(store),
                            Fixtures.shown(both.filterValues(amount -> amount == 0)
                                            .leftJoin(Fixtures.totalsOf(store)))
                                    .write(sink))
                    .name(name));
            sinks.add(sink);
            options = options.andForName(name, new CacheSize(size));
        }

        run(Tail.all(tails.toArray(Tail[]::new)), options);

        assertThat(sinks).allSatisfy(sink -> assertThat(recordsIn(sink)).containsExactlyInAnyOrder("k 0=-", "k 0=5"));
    }

    @Test
    default void aJoinDoesNotSeeAnotherBranchsWritesOfTheSameInstant() {
        assumeTrue(kind() != Kind.ONLINE, "an online platform goes by arrival");
        Store<String, Long> plain = counts("plain");
        Store<String, Long> looped = counts("looped");
        Sink<String> sink = newSink(line -> line);
        KeyedProducer<String, Long> writes = pairs(new Event(1, "k", 100), new Event(2, "k", 1000));
        KeyedProducer<String, Long> asks = pairs(new Event(2, "k", 1), new Event(2, "k", 2));

        run(Tail.all(
                writes.sumByKey(plain),
                writes.sumByKey(looped),
                Fixtures.shown(asks.leftJoin(Fixtures.totalsOf(plain))).write(sink),
                asks.leftJoin(Fixtures.totalsOf(looped))
                        .mapValues(joined -> joined.value() + joined.match().orElse(0L))
                        .sumByKey(looped)));

        assertThat(recordsIn(sink)).containsExactlyInAnyOrder("k 1=100", "k 2=100");
        assertThat(mapOf(looped)).isEqualTo(Map.of("k", 1100L + (1 + 100) + (2 + 201)));
    }

    /** An account that refuses overdrafts. A platform that stores gets the events over two runs. */
    @Test
    default void aLoopScansEachKeyFromItsHistoryAndKeepsTheTotalWhenAnEventAddsNothing() {
        List<Event> payments = List.of(
                new Event(0, "ann", 10),
                new Event(0, "ann", -4),
                new Event(1, "bob", -1),
                new Event(HOUR, "ann", -7),
                new Event(HOUR, "ann", -5),
                new Event(2 * HOUR, "ann", -2));
        Store<String, Long> balances = counts("balances");
        Store<String, Long> seen = counts("seen");

        for (int size : kind() == Kind.MEMORY ? List.of(6) : List.of(3, 6)) {
            var joined =
                    pairs(Source.of(payments.subList(0, size), Event::time)).leftJoin(Fixtures.totalsOf(balances));
            run(Tail.all(
                    joined.filterValues(payment -> payment.match().orElse(0L) + payment.value() >= 0)
                            .name("covered")
                            .mapValues(Joined::value)
                            .sumByKey(balances),
                    count(Fixtures.shown(joined), seen)));
        }

        assertThat(mapOf(balances)).isEqualTo(Map.of("ann", 1L));
        assertThat(mapOf(seen))
                .isEqualTo(Map.of(
                        "ann 10=-",
                        1L,
                        "ann -4=10",
                        1L,
                        "bob -1=-",
                        1L,
                        "ann -7=6",
                        1L,
                        "ann -5=6",
                        1L,
                        "ann -2=1",
                        1L));
    }

    @Test
    default void aLoopsChangesTakeTheirTurnAmongTheJoinsBranches() {
        assumeTrue(kind() != Kind.ONLINE, "online, a sum after a sum must commute");
        Store<String, Long> looped = counts("looped");
        Store<String, String> order =
                newStore(StoreSchema.of("order", Codecs.string(), Monoids.concatenation(), Batcher.hours(1)));
        var joined = pairs(Source.of(List.of(new Event(0, "k", 1), new Event(1, "k", 2)), Event::time))
                .leftJoin(Fixtures.totalsOf(looped));

        run(joined.mapValues(Joined::value)
                .sumByKey(looped)
                .mapValues(change -> "change" + change.delta() + " ")
                .merge(joined.mapValues(pair -> "join" + pair.value() + " "))
                .sumByKey(order));

        assertThat(mapOf(order)).isEqualTo(Map.of("k", "change1 join1 change2 join2 "));
    }

    @Test
    default void aKeyChangeInALoopFailsThePlan() {
        Store<String, Long> store = counts("looped");
        Tail job = joinedTo(store).mapKeys(key -> key + "!").name("rekey").sumByKey(store);

        assertThatThrownBy(() -> run(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("'rekey'", "'looped'");
    }

    @Test
    default void aCircleBetweenStoresFailsThePlan() {
        Store<String, Long> hen = counts("hen");
        Store<String, Long> egg = counts("egg");
        Tail job = Tail.all(joinedTo(hen).sumByKey(egg), joinedTo(egg).sumByKey(hen));

        assertThatThrownBy(() -> run(job)).isInstanceOf(PlanException.class).hasMessageContainingAll("'hen'", "'egg'");
    }

    @Test
    default void reachingAStoreTwiceAlongAPathFailsThePlan() {
        Store<String, Long> store = counts("twice");
        Tail job = count(words("a"), store).mapValues(Change::delta).sumByKey(store);

        assertThatThrownBy(() -> run(job)).isInstanceOf(PlanException.class).hasMessageContaining("'twice'");
    }

    private static KeyedProducer<String, Long> joinedTo(Store<String, Long> store) {
        return pairs(new Event(0, store.schema().name(), 1))
                .leftJoin(Fixtures.totalsOf(store))
                .mapValues(Joined::value);
    }
}
