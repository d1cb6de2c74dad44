package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codecs;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Costs, counted in bytes allocated so that no clock takes part. */
class AllocationTest {
    private static final int COUNT = 50_000;

    @Test
    void summingCollectionsIsLinear() {
        assertLinear(Monoids.concatenation(), Object::toString);
        assertLinear(Monoids.list(Codecs.ints()), List::of);
        assertLinear(Monoids.set(Codecs.ints()), Set::of);
        assertLinear(Monoids.map(Codecs.ints(), Monoids.longSum()), number -> Map.of(number, 1L));
        assertLinear(Monoids.map(Codecs.ints(), Monoids.set(Codecs.ints())), number -> Map.of(0, Set.of(number)));
        assertLinear(Monoids.optional(Monoids.concatenation()), number -> Optional.of(number.toString()));
        assertLinear(Aggregators.largest(COUNT, Codecs.ints()).semigroup(), List::of);
    }

    @Test
    void addingToAProductAllocatesNothing() {
        Accumulator<BuiltIn.Totals> accumulator = BuiltIn.totalsSum().newAccumulator();
        var value = new BuiltIn.Totals(1000, 1000, 0.5, true, 1000L);
        long state = accumulator.start(value);
        Runnable addMany = () -> {
            for (int i = 0; i < COUNT; i++) {
                accumulator.add(state, value);
            }
        };
        // The first calls link the method handles.
        addMany.run();

        assertThat(allocatedBy(addMany)).isLessThan(COUNT);
        assertThat(accumulator.get(state).count()).isEqualTo(1000L * (2 * COUNT + 1));
    }

    /** Copying the sum at every step would take over 100,000 bytes for each value. */
    private static <T> void assertLinear(Semigroup<T> semigroup, Function<Integer, T> valueOf) {
        List<T> values = IntStream.range(0, COUNT).boxed().map(valueOf).toList();
        List<ByteReader> encoded = values.stream()
                .map(semigroup.codec()::encode)
                .map(ByteReader::new)
                .toList();
        Accumulator<T> accumulator = semigroup.newAccumulator();

        long allocated = allocatedBy(() -> {
            semigroup.sumAll(values);
            long state = accumulator.start(values.get(0));
            for (ByteReader value : encoded) {
                state = accumulator.addEncoded(state, value);
            }
        });

        assertThat(allocated / COUNT).as(semigroup.id()).isBetween(1L, 2000L);
    }

    private static long allocatedBy(Runnable work) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
