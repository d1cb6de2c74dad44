package dev.tallybird.builder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.RowFormat;
import dev.tallybird.job.UsageException;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.memory.MemoryResult;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.FlatMapShards;
import dev.tallybird.option.MonoidIsCommutative;
import dev.tallybird.option.Reducers;
import dev.tallybird.option.SinkParallelism;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BuilderTest {
    private static final Store<String, Long> COUNTS =
            Store.inMemory(StoreSchema.of("counts", Codecs.string(), Monoids.longSum(), Batcher.single()));

    private final SourceBuilder<String> words = SourceBuilder.from(Source.of(List.of("a", "b", "a")));

    @Test
    void operatorsMeanWhatTheyDoOnAProducerAndSharedOnesRunOnce() {
        Sink<String> seen = Sink.inMemory("seen");
        SourceBuilder<String> shared =
                words.flatMap(word -> List.of(word, word + word)).write(seen);
        Service<String, Long> lengths = new Lengths();

        MemoryResult result = run(shared.filter(word -> word.startsWith("a"))
                .merge(shared.map(word -> word + "!"))
                .flatMapToPairs(word -> List.of(Pair.of(word, 10L)))
                .leftJoin(lengths)
                .mapValues(joined -> joined.value() + joined.match().orElseThrow())
                .groupAndSumTo(COUNTS));

        assertThat(result.totals(COUNTS))
                .isEqualTo(Map.of("a", 22L, "aa", 24L, "a!", 24L, "aa!", 26L, "b!", 12L, "bb!", 13L));
        assertThat(result.written(seen)).hasSize(6);
    }

    @Test
    void setCoversItsWholeSegmentAndTheLastValueWins() {
        BuiltJob job = ones(words.set(new FlatMapParallelism(2))
                        .set(new CacheSize(5))
                        .map(String::strip))
                .set(new FlatMapParallelism(3))
                .groupAndSumTo(COUNTS)
                .set(new SinkParallelism(8))
                .set(new SinkParallelism(4))
                .build();

        assertThat(settings(job))
                .containsExactlyInAnyOrder(
                        "segment-1.FlatMapParallelism=3", "segment-1.CacheSize=5", "sum.SinkParallelism=4");
        assertThat(operatorTasks(job)).containsExactly(3);
        assertThat(caches(job)).containsExactly(5, Integer.MAX_VALUE);
    }

    @Test
    void aMergeEndsSegments() {
        BuiltJob job = ones(words.set(new FlatMapParallelism(2))
                        .merge(SourceBuilder.from(Source.of(List.of("c"))).name("extra")))
                .set(new FlatMapParallelism(7))
                .groupAndSumTo(COUNTS)
                .build();
        BuiltJob withOperators = ones(words.map(String::strip)
                        .set(new FlatMapParallelism(2))
                        .merge(SourceBuilder.from(Source.of(List.of("c"))).map(String::strip)))
                .set(new FlatMapParallelism(7))
                .groupAndSumTo(COUNTS)
                .build();

        assertThat(settings(job)).containsExactly("segment-1.FlatMapParallelism=2", "segment-3.FlatMapParallelism=7");
        assertThat(operatorTasks(withOperators)).containsExactly(2, 7);
    }

    @Test
    void theSumsCacheDoesNotBoundTheOperators() {
        assertThat(caches(
                        ones(words).groupAndSumTo(COUNTS).set(new CacheSize(9)).build()))
                .containsExactly(Integer.MAX_VALUE, 9);
        assertThat(caches(ones(words.set(new CacheSize(50)).merge(words.set(new CacheSize(50))))
                        .groupAndSumTo(COUNTS)
                        .set(new CacheSize(9))
                        .build()))
                .containsExactly(50, 9);
    }

    @Test
    void misplacedOptionsAndClashingNamesAreRefused() {
        assertThatThrownBy(() -> words.set(new MonoidIsCommutative(false))).hasMessageContaining("after groupAndSumTo");
        assertThatThrownBy(() -> ones(words).groupAndSumTo(COUNTS).set(new FlatMapShards(2)))
                .hasMessageContaining("before groupAndSumTo");
        assertThatThrownBy(() -> ones(words.name("sum"))
                        .groupAndSumTo(COUNTS)
                        .set(new Reducers(2))
                        .build())
                .hasMessageContaining("named 'sum'");
    }

    @Test
    void aLongChainDoesNotOverflowTheStack() {
        SourceBuilder<String> chain = words;
        for (int i = 0; i < 10_000; i++) {
            chain = chain.map(String::strip);
        }

        assertThat(run(chain.groupAndSumTo(COUNTS, (word, out) -> out.emit(word, 1L)))
                        .totals(COUNTS))
                .isEqualTo(Map.of("a", 2L, "b", 1L));
    }

    @Test
    void aJobNeedsItsInputOnlyToRunAndTransformsTheConfig() {
        JobDefinition<String, Long> withoutInput = new Echo().define(new JobArguments(Map.of("--data", "here")));
        JobDefinition<String, Long> withInput = new Echo().define(new JobArguments(Map.of("--input", "wren")));

        assertThat(withoutInput.store()).isEqualTo(COUNTS);
        assertThat(withoutInput.options().transformed(Map.of("a", 1))).isEqualTo(Map.of("a", 1, "directory", "here"));
        assertThatThrownBy(withoutInput.graph()::get)
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--input");
        assertThat(MemoryPlatform.create(withInput.options())
                        .plan(withInput.graph().get())
                        .run()
                        .totals(COUNTS))
                .isEqualTo(Map.of("wren", 1L));
    }

    private static KeyedBuilder<String, Long> ones(SourceBuilder<String> keys) {
        return keys.mapToPair(key -> Pair.of(key, 1L));
    }

    private static MemoryResult run(CompletedBuilder<?, ?> builder) {
        BuiltJob job = builder.build();
        return MemoryPlatform.create(job.options()).plan(job.tail()).run();
    }

    private static List<String> settings(BuiltJob job) {
        return job.options().settings().stream().map(Object::toString).toList();
    }

    private static List<Integer> operatorTasks(BuiltJob job) {
        var plan = new Plan(job.tail(), job.options(), Layer.ONLINE);
        return plan.origins().stream()
                .map(origin -> plan.operatorOption(origin, new FlatMapParallelism(1))
                        .value()
                        .tasks())
                .toList();
    }

    /** The bound before the shuffle, and the sum's. */
    private static List<Integer> caches(BuiltJob job) {
        var plan = new Plan(job.tail(), job.options(), Layer.ONLINE);
        Output sum = plan.outputs().get(0);
        return List.of(
                plan.option(List.of(plan.origins().get(0).step()), sum, CacheSize.HEAP)
                        .value()
                        .keys(),
                plan.option(sum, CacheSize.HEAP).value().keys());
    }

    private record Lengths() implements Service<String, Long> {
        @Override
        public String describe() {
            return "lengths";
        }

        @Override
        public Optional<View<String, Long>> history() {
            return Optional.of(() -> (key, time) -> Optional.of((long) key.length()));
        }
    }

    private static final class Echo extends AbstractJob<String, Long> {
        @Override
        protected CompletedBuilder<String, Long> build(Environment environment) {
            return ones(SourceBuilder.from(Source.of(List.of(environment.input()))))
                    .groupAndSumTo(COUNTS);
        }

        @Override
        protected RowFormat<String, Long> rows() {
            return RowFormat.textKeys();
        }

        @Override
        protected Map<String, Object> transformConfig(Environment environment, Map<String, Object> config) {
            config.put("directory", environment.data().toString());
            return config;
        }
    }
}
