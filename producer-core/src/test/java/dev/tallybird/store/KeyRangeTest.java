package dev.tallybird.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Producer;
import dev.tallybird.source.Source;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyRangeTest {
    @Test
    void textPrefixesRangesAndTheTopTenAgreeWithAFullDump() {
        var random = new SplittableRandom(1);
        Supplier<String> word = () -> random.ints(random.nextInt(4), 0, 7)
                .mapToObj(i -> "\0\1abé鳥\uffff".substring(i, i + 1))
                .collect(Collectors.joining());
        List<String> words = Stream.generate(word).limit(3_000).toList();
        Map<String, Long> counts =
                words.stream().collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()));

        try (StoreClient<String, Long> client = counted(Codecs.string(), words)) {
            for (int i = 0; i < 200; i++) {
                String from = word.get();
                String to = word.get();
                assertThat(keysIn(client, KeyRange.startingWith(from)))
                        .isEqualTo(counts.keySet().stream()
                                .filter(key -> key.startsWith(from))
                                .toList());
                assertThat(keysIn(client, KeyRange.between(from, to)))
                        .isEqualTo(counts.keySet().stream()
                                .filter(key -> key.compareTo(from) >= 0 && key.compareTo(to) < 0)
                                .toList());
            }
            assertThat(client.top(10, KeyRange.all(), Comparator.naturalOrder()))
                    .isEqualTo(counts.entrySet().stream()
                            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                            .limit(10)
                            .map(count -> Pair.of(count.getKey(), count.getValue()))
                            .toList());
        }
    }

    @Test
    void listsAndRecordsAreFoundByTheirFirstParts() {
        try (var lists =
                        counted(Codecs.list(Codecs.string()), List.of(List.of("a"), List.of("a", "b"), List.of("ab")));
                var pages = counted(
                        Codecs.record(Page.class),
                        List.of(new Page("/", 404), new Page("/", 200), new Page("/x", 200)))) {
            assertThat(keysIn(lists, KeyRange.startingWith(List.of("a"))))
                    .containsExactly(List.of("a"), List.of("a", "b"));
            assertThat(keysIn(pages, KeyRange.withFirst(Codecs.string(), "/")))
                    .containsExactly(new Page("/", 200), new Page("/", 404));
            assertThatThrownBy(() -> keysIn(pages, KeyRange.withFirst(Codecs.ints(), 200)))
                    .hasMessageContaining("not records that start with");
        }
    }

    private static <K> StoreClient<K, Long> counted(Codec<K> codec, List<K> keys) {
        Store<K, Long> store = Store.inMemory(StoreSchema.of("counts", codec, Monoids.longSum(), Batcher.single()));
        return MemoryPlatform.create()
                .plan(Producer.source(Source.of(keys)).sumByKey(store, (key, out) -> out.emit(key, 1L)))
                .run()
                .contentsOf(store)
                .openClient();
    }

    private static <K> List<K> keysIn(StoreClient<K, Long> client, KeyRange<K> range) {
        var keys = new ArrayList<K>();
        client.forEach(range, reading -> keys.add(reading.key()));
        return keys;
    }

    private record Page(String path, int status) {}
}
