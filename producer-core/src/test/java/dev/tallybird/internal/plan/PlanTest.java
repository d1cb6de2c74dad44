package dev.tallybird.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.PlanException;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Options;
import dev.tallybird.option.Reducers;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanTest {
    private final Producer<String> words = Producer.source(Source.of(List.of("a")));

    @Test
    void eachOptionComesFromTheNearestNameThatSetsItAndThenTheDefaults() {
        Tail job =
                count(words.name("near").map(String::trim).name("middle"), "s").name("far");
        var plan = planOf(
                job,
                Options.forName("far", new CacheSize(3))
                        .andForName("middle", new CacheSize(2))
                        .andForName("near", new Reducers(7))
                        .andDefaults(new CacheSize(4), new FlatMapParallelism(5)));
        Origin origin = plan.origins().get(0);
        Output output = plan.outputs().get(0);

        assertThat(plan.option(origin.step(), CacheSize.HEAP)).hasToString("CacheSize = 2 (set at 'middle')");
        assertThat(plan.option(output, CacheSize.HEAP)).hasToString("CacheSize = 3 (set at 'far')");
        assertThat(plan.option(origin.step(), new FlatMapParallelism(1)))
                .hasToString("FlatMapParallelism = 5 (set as the default)");
        assertThat(plan.option(output, new Reducers(1))).hasToString("Reducers = 1 (built in)");
        plan.requireNoProblems();
    }

    @Test
    void branchesThatDisagreeFailOnlyWhereTheyShareATask() {
        var plan = planOf(
                Tail.all(count(words, "s").name("left"), count(words, "t").name("right")),
                Options.forName("left", new CacheSize(1)).andForName("right", new CacheSize(2)));
        Origin origin = plan.origins().get(0);

        assertThat(plan.outputs())
                .extracting(output -> plan.option(List.of(origin.step()), output, CacheSize.HEAP)
                        .value()
                        .keys())
                .containsExactly(1, 2);
        plan.requireNoProblems();

        plan.option(origin.step(), CacheSize.HEAP);
        assertThatThrownBy(plan::requireNoProblems)
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("source #1", "left.CacheSize=1", "right.CacheSize=2");
    }

    @Test
    void aNameBeforeTheForkOrEqualValuesSettleBranches() {
        Producer<String> shared = words.name("shared");
        var plan = planOf(
                Tail.all(count(shared, "s").name("left"), count(shared, "t").name("right")),
                Options.forName("left", new CacheSize(1), new FlatMapParallelism(4))
                        .andForName("right", new CacheSize(2), new FlatMapParallelism(4))
                        .andForName("shared", new CacheSize(3)));
        Origin origin = plan.origins().get(0);

        assertThat(plan.option(origin.step(), CacheSize.HEAP).value()).isEqualTo(new CacheSize(3));
        assertThat(plan.option(origin.step(), new FlatMapParallelism(1)).value())
                .isEqualTo(new FlatMapParallelism(4));
        plan.requireNoProblems();
    }

    @Test
    void aNameAfterAlsoReachesOnlyItsRightSideButOneAfterAllReachesBoth() {
        Options options = Options.forName("end", new MonoidIsCommutative(false));
        var also = planOf(count(words, "s").also(count(words, "t")).name("end"), options);
        var all = planOf(Tail.all(count(words, "s"), count(words, "t")).name("end"), options);

        assertThat(commuting(also)).containsExactly(true, false);
        assertThat(commuting(all)).containsExactly(false, false);
    }

    @Test
    void optionsThatNothingTookAreNoted() {
        var plan = planOf(
                count(words.name("words"), "s").name("sum"),
                Options.forName("words", new Reducers(2), new FlatMapParallelism(3))
                        .andForName("sum", new Reducers(4)));
        plan.option(plan.outputs().get(0), new Reducers(1));

        assertThat(plan.unusedOptions(Set.of(Reducers.class)))
                .containsExactly(
                        "words.Reducers=2 has no effect: no task takes its value from there",
                        "words.FlatMapParallelism=3 belongs to another platform");
    }

    @Test
    void aLongChainPlans() {
        Producer<String> chain = words;
        for (int i = 0; i < 10_000; i++) {
            chain = chain.map(String::trim);
        }

        requirePlans(chain, 10_002);
    }

    @Test
    void stackedDiamondsPlanEachNodeOnce() {
        Producer<String> stack = words;
        for (int i = 0; i < 50; i++) {
            stack = stack.map(String::trim).merge(stack.filter(String::isEmpty));
        }

        requirePlans(stack, 152);
    }

    @Test
    void oneSourceReadTwiceIsOneOriginAndTwinsGetIdsOfTheirOwn() {
        Source<String> source = Source.of(List.of("a"));
        var plan = planOf(
                count(Producer.source(source).merge(Producer.source(source)).merge(words), "s"), Options.none());

        assertThat(plan.origins()).extracting(Origin::id).containsExactly("list", "list (2)");
        assertThat(plan.steps().get(1).inputs()).containsExactly(0, 0);
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        Source<String> unreadable = () -> "a pipe";
        Service<String, String> mute = () -> "a mute service";
        Producer<String> twins = Producer.source(Source.of(List.of("a")).withId("same"))
                .merge(Producer.source(Source.of(List.of("b")).withId("same")));
        Tail job = Producer.source(unreadable)
                .name("in")
                .merge(twins)
                .mapToPair(word -> Pair.of(word, 1L))
                .leftJoin(mute)
                .name("join")
                .write(Sink.inMemory("out"));

        assertThatThrownBy(() -> MemoryPlatform.create(Options.forName("typo", new CacheSize(1)))
                        .plan(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll(
                        "4 problems",
                        "'typo'",
                        "in 'in': a pipe cannot be read",
                        "in 'join': a mute service offers no lookup",
                        "another source has the id 'same'");
    }

    private static void requirePlans(Producer<String> producer, int steps) {
        var plan = planOf(count(producer, "s").name("end"), Options.forName("end", new CacheSize(9)));
        Origin origin = plan.origins().get(0);
        Output output = plan.outputs().get(0);

        assertThat(plan.dataflow().upstreamOf(output.steps())).hasSize(steps);
        assertThat(plan.option(List.of(origin.step()), output, CacheSize.HEAP).value())
                .isEqualTo(new CacheSize(9));
        plan.requireNoProblems();
    }

    private static List<Boolean> commuting(Plan plan) {
        return plan.outputs().stream()
                .map(output -> plan.commutes((Output.ToStore) output).value().commutes())
                .toList();
    }

    private static Tail count(Producer<String> keys, String store) {
        return keys.sumByKey(
                Store.inMemory(StoreSchema.of(store, Codecs.string(), Monoids.longSum(), Batcher.single())),
                (key, out) -> out.emit(key, 1L));
    }

    private static Plan planOf(Tail job, Options options) {
        return new Plan(job, options, Layer.BATCH);
    }
}
