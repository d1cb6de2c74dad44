package dev.tallybird.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random graphs against the {@link Oracle}. */
interface RandomGraphLaws extends Trial {
    static Stream<Pack> portable() {
        return Pack.chosen(true);
    }

    static Stream<Pack> ordered() {
        return Pack.chosen(false);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.tallybird.testkit.RandomGraphLaws#portable")
    default void randomGraphsAgreeWithTheOracle(Pack pack) {
        assertThat(pack.disagreements(this)).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.tallybird.testkit.RandomGraphLaws#ordered")
    default void randomGraphsThatNeedTimeOrderAgreeWithTheOracle(Pack pack) {
        assumeTrue(kind() != Kind.ONLINE, "an online platform takes events as they arrive");
        assertThat(pack.disagreements(this)).isEmpty();
    }
}
