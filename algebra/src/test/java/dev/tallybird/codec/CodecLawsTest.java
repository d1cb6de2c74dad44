package dev.tallybird.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecLawsTest {
    private enum Colour {
        RED,
        GREEN
    }

    private record Key(String word, long number) {}

    private record Nested(
            Key key, Colour colour, Optional<Boolean> flag, List<Integer> list, Map<String, Set<Long>> map) {}

    /** A codec, values for it, and the order that its bytes keep, if any. */
    private record Subject<T>(Codec<T> codec, Function<SplittableRandom, T> generator, Comparator<T> order) {
        List<T> values() {
            var random = new SplittableRandom(1);
            return Stream.generate(() -> generator.apply(random)).limit(250).toList();
        }

        @Override
        public String toString() {
            return codec.id();
        }
    }

    static Stream<Subject<?>> subjects() {
        return Stream.of(
                new Subject<>(Codecs.string(), CodecLawsTest::text, String::compareTo),
                new Subject<>(Codecs.longs(), CodecLawsTest::number, Long::compare),
                new Subject<>(Codecs.ints(), random -> (int) number(random), Integer::compare),
                new Subject<>(Codecs.doubles(), CodecLawsTest::real, Double::compare),
                new Subject<>(Codecs.booleans(), SplittableRandom::nextBoolean, Boolean::compare),
                new Subject<>(
                        Codecs.instant(),
                        random -> Instant.ofEpochSecond(number(random) >> 10, random.nextInt(1_000_000_000)),
                        Instant::compareTo),
                new Subject<>(
                        Codecs.decimal(),
                        random -> BigDecimal.valueOf(number(random), random.nextInt(-70, 70))
                                .stripTrailingZeros(),
                        null),
                new Subject<>(Codecs.bytes(), random -> text(random).getBytes(StandardCharsets.UTF_8), null),
                new Subject<>(Codecs.list(Codecs.string()), random -> some(random, CodecLawsTest::text), null),
                new Subject<>(
                        Codecs.record(Key.class),
                        CodecLawsTest::key,
                        Comparator.comparing(Key::word).thenComparingLong(Key::number)),
                new Subject<>(Codecs.record(Nested.class), CodecLawsTest::nested, null));
    }

    @ParameterizedTest
    @MethodSource("subjects")
    <T> void valuesWrittenInARowReadBack(Subject<T> subject) {
        var out = new ByteWriter(0);
        subject.values().forEach(value -> subject.codec().write(value, out));
        var in = new ByteReader(out.toByteArray());

        subject.values().forEach(value -> assertThat(subject.codec().read(in)).isEqualTo(value));
        assertThat(in.remaining()).isZero();
    }

    @ParameterizedTest
    @MethodSource("subjects")
    <T> void bytesArePrefixFreeAndSortAsTheValuesDo(Subject<T> subject) {
        List<T> values = subject.values();
        List<byte[]> encoded = values.stream().map(subject.codec()::encode).toList();
        for (int i = 0; i < values.size(); i++) {
            for (int j = 0; j < i; j++) {
                byte[] left = encoded.get(i);
                byte[] right = encoded.get(j);
                int mismatch = Arrays.mismatch(left, right);
                assertThat(mismatch < 0).isEqualTo(Objects.deepEquals(values.get(i), values.get(j)));
                assertThat(mismatch).isLessThan(Math.min(left.length, right.length));
                if (subject.order() != null) {
                    assertThat(Integer.signum(Arrays.compareUnsigned(left, right)))
                            .isEqualTo(Integer.signum(subject.order().compare(values.get(i), values.get(j))));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("subjects")
    <T> void bytesOfAnotherLengthAreRefused(Subject<T> subject) {
        for (T value : subject.values().subList(0, 20)) {
            byte[] whole = subject.codec().encode(value);
            for (int length = 0; length <= whole.length + 1; length++) {
                byte[] damaged = Arrays.copyOf(whole, length);
                if (length != whole.length) {
                    assertThatThrownBy(() -> subject.codec().decode(damaged))
                            .isInstanceOf(IllegalArgumentException.class)
                            .hasMessageContaining("another codec");
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("subjects")
    <T> void alteredBytesGiveAValueOrOneKindOfError(Subject<T> subject) {
        var random = new SplittableRandom(2);
        for (T value : subject.values()) {
            byte[] bytes = Arrays.copyOf(subject.codec().encode(value), 200);
            for (int change = 0; change < 10; change++) {
                bytes[random.nextInt(6)] = (byte) random.nextInt();
                try {
                    assertThat(subject.codec().read(new ByteReader(bytes))).isNotNull();
                } catch (RuntimeException e) {
                    assertThat(e).isInstanceOf(IllegalArgumentException.class);
                }
            }
        }
    }

    /** Numbers of every width, often next to a power of two. */
    private static long number(SplittableRandom random) {
        int shift = random.nextInt(64);
        return random.nextBoolean()
                ? random.nextLong() >> shift
                : (random.nextBoolean() ? 1L << shift : -1L << shift) - random.nextInt(2);
    }

    private static double real(SplittableRandom random) {
        double[] special = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE
        };
        double value = Double.longBitsToDouble(random.nextLong());
        return random.nextInt(5) == 0 ? special[random.nextInt(special.length)] : value;
    }

    /** Units at each edge of the encoding, lone surrogates among them. */
    private static String text(SplittableRandom random) {
        int[] units = {0, 1, 2, 'a', 0x7F, 0x80, 0xFF, 0x7FF, 0x800, 0xD800, 0xDFFF, 0xFFFF};
        return String.join("", some(random, each -> String.valueOf((char) units[each.nextInt(units.length)])));
    }

    private static Key key(SplittableRandom random) {
        return new Key(text(random), number(random));
    }

    private static Nested nested(SplittableRandom random) {
        var map = new HashMap<String, Set<Long>>();
        some(random, CodecLawsTest::text)
                .forEach(word -> map.put(word, new HashSet<>(some(random, CodecLawsTest::number))));
        return new Nested(
                key(random),
                random.nextBoolean() ? Colour.RED : Colour.GREEN,
                some(random, SplittableRandom::nextBoolean).stream().findFirst(),
                some(random, SplittableRandom::nextInt),
                map);
    }

    private static <T> List<T> some(SplittableRandom random, Function<SplittableRandom, T> generator) {
        return Stream.generate(() -> generator.apply(random))
                .limit(random.nextInt(4))
                .toList();
    }
}
