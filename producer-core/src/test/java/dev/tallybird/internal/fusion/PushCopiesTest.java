package dev.tallybird.internal.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PushCopiesTest {
    private final List<Object> seen = new ArrayList<>();
    private final Push<Object> end = (value, time) -> seen.add(value + " at " + time);

    @Test
    @SuppressWarnings("unchecked") // The first function takes an Integer.
    void copiesOfEveryKindWorkAsTheOriginalsDo() {
        Fn<Integer, List<Integer>> withNext = number -> List.of(number, number + 1);
        Condition<Integer> isEven = number -> number % 2 == 0;
        var head = (Push<Integer>) PushCopies.FLAT_MAP.make(
                "flatMap",
                withNext,
                PushCopies.FILTER.make("filter", isEven, PushCopies.TRANSFORM.make("map", adding(10), end)));

        head.accept(3, 7);

        assertThat(seen).containsExactly("14 at 7");
    }

    @Test
    void aCopyIsSharedOnlyByFunctionsOfOneClass() {
        assertThat(classFor(adding(1)))
                .isEqualTo(classFor(adding(2)))
                .isNotEqualTo(classFor(number -> -number))
                .isNotEqualTo(Pushes.Transform.class);
    }

    private Class<?> classFor(Fn<Integer, Integer> function) {
        return PushCopies.TRANSFORM.make("map", function, end).getClass();
    }

    private static Fn<Integer, Integer> adding(int term) {
        return number -> number + term;
    }
}
