package dev.tallybird.internal.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.HashMap;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class KeyMapTest {
    @Test
    void agreesWithAHashMapForEachKindOfKey() {
        check(Codecs.longs(), number -> (long) number << 40);
        check(Codecs.ints(), number -> number);
        check(Codecs.string(), Integer::toString);
        check(Codecs.bytes(), number -> new byte[] {(byte) number, (byte) (number >> 8)});
    }

    private static <K> void check(Codec<K> codec, IntFunction<K> keyOf) {
        KeyMap<K, Integer> map = KeyMap.of(codec);
        var expected = new HashMap<Integer, Integer>();
        var random = new SplittableRandom(1);
        for (int turn = 0; turn < 20_000; turn++) {
            int number = random.nextInt(-2000, 2000);
            assertThat(map.get(keyOf.apply(number))).isEqualTo(expected.put(number, turn));
            map.put(keyOf.apply(number), turn);
        }
    }
}
