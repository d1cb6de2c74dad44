package dev.tallybird.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.algebra.Accumulator;
import dev.tallybird.algebra.Laws;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SketchLawsTest {
    private static final String ALL = "dev.tallybird.sketch.Subject#all";
    private static final String CANONICAL = "dev.tallybird.sketch.Subject#canonical";

    @ParameterizedTest
    @MethodSource(ALL)
    <I, S> void obeysTheLaws(Subject<I, S> subject) {
        Laws.of(subject.monoid(), subject::random).check();
    }

    @ParameterizedTest
    @MethodSource(CANONICAL)
    <I, S> void givesTheSameBytesInAnyOrderAndGrouping(Subject<I, S> subject) {
        var random = new SplittableRandom(1);
        int limit = subject.sparseLimit();
        for (int distinct : new int[] {1, 2, limit - 1, limit, limit + 1, 2 * limit, 3000}) {
            List<S> items = IntStream.range(0, 3 * distinct)
                    .mapToObj(n -> subject.one(n % distinct))
                    .toList();
            byte[] inOrder = subject.bytes(subject.monoid().sumAll(items));
            for (int trial = 0; trial < 10; trial++) {
                assertThat(subject.bytes(Subject.sumAnyhow(subject.monoid(), items, random)))
                        .as("%d distinct items", distinct)
                        .isEqualTo(inOrder);
            }
        }
    }

    @Test
    void bitmapsForgetHowTheirRunsCameAbout() {
        var subject = new Subject<>(Sketches.bitmap(), n -> n, 4);
        var random = new SplittableRandom(2);
        for (int trial = 0; trial < 300; trial++) {
            var members = new TreeSet<Integer>();
            var runs = new ArrayList<Bitmap>();
            int longest = 2 << random.nextInt(trial % 10 == 0 ? 16 : 4);
            for (int run = 1 + random.nextInt(8); run > 0; run--) {
                int start = random.nextInt(4 * longest);
                int end = start + 1 + random.nextInt(longest);
                IntStream.range(start, end).forEach(members::add);
                runs.add(subject.monoid().codec().decode(subject.bytes(subject.of(IntStream.range(start, end)))));
            }
            assertThat(subject.bytes(Subject.sumAnyhow(subject.monoid(), runs, random)))
                    .isEqualTo(subject.bytes(subject.of(members.stream().mapToInt(n -> n))));
        }
    }

    @ParameterizedTest
    @MethodSource(ALL)
    <I, S> void differsFromASketchOfOtherItems(Subject<I, S> subject) {
        assertThat(subject.one(1))
                .isEqualTo(subject.one(1))
                .hasSameHashCodeAs(subject.one(1))
                .isNotEqualTo(subject.one(2));
        assertThat(subject.of(IntStream.range(0, 300))).isNotEqualTo(subject.of(IntStream.range(300, 600)));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    <I, S> void mergesWithItsSerializedCopy(Subject<I, S> subject) throws Exception {
        S dense = subject.of(IntStream.range(0, 500));
        SketchAggregator<I, S, ?> carried = carry(subject.aggregator());

        S sum = subject.monoid()
                .sumAll(List.of(carry(dense), carried.prepare(subject.input().apply(500))));

        assertThat(sum).isEqualTo(subject.of(IntStream.rangeClosed(0, 500)));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    <I, S> void footprintFollowsTheSums(Subject<I, S> subject) {
        Accumulator<S> accumulator = subject.monoid().newAccumulator();
        long state = accumulator.start(subject.one(0));
        assertThat(accumulator.footprint()).isBetween(32L, 128L);

        for (int n = 1; n < 20_000; n++) {
            state = accumulator.add(state, subject.one(n));
        }
        long encoded = subject.bytes(accumulator.get(state)).length;
        assertThat(accumulator.footprint()).isBetween(encoded, 16 * encoded);

        accumulator.clear();
        assertThat(accumulator.footprint()).isZero();
    }

    @Test
    void monoidsAndCodecsNeedNoSketchLibrary() throws Exception {
        URL ownClasses = Monoids.class.getProtectionDomain().getCodeSource().getLocation();
        try (var alone = new URLClassLoader(new URL[] {ownClasses}, ClassLoader.getPlatformClassLoader())) {
            assertThat(alone.loadClass(Monoids.class.getName())
                            .getMethod("longSum")
                            .invoke(null))
                    .isNotNull();
            assertThat(alone.loadClass(Codecs.class.getName())
                            .getMethod("string")
                            .invoke(null))
                    .isNotNull();
            assertThatThrownBy(() -> alone.loadClass(Sketches.class.getName())
                            .getMethod("quantiles")
                            .invoke(null))
                    .hasCauseInstanceOf(NoClassDefFoundError.class);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T carry(T value) throws IOException, ClassNotFoundException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
