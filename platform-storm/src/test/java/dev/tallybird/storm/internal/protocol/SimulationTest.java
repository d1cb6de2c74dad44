package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final int SEEDS = Integer.getInteger("tallybird.seeds", 2_000);

    @Test
    void everyEventIsCountedOnceAndInOrderWhateverFails() throws IOException {
        runSeeds(SEEDS, Audit::new);
    }

    @Test
    void chainedSumsJoinsAndLoopsAreExactWhateverFails() throws IOException {
        runSeeds(SEEDS / 10, StagedJob::new);
    }

    /** These are the seeds that pass above, with every rule in place. */
    @ParameterizedTest
    @EnumSource(Rule.class)
    void someSeedFailsWithoutEachRule(Rule rule) {
        boolean needsStages = rule == Rule.SYNC_BEFORE_RELAYING;
        assertThatThrownBy(() -> {
                    for (int seed = 0; seed < (needsStages ? 200 : 2_000); seed++) {
                        run(seed, needsStages ? StagedJob::new : Audit::new, rule);
                    }
                })
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("seed ");
    }

    @Test
    void aSeedDecidesTheWholeRun() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(run(seed, Audit::new)).isEqualTo(run(seed, Audit::new));
        }
    }

    private static void runSeeds(int seeds, BiFunction<MemoryLog, SplittableRandom, Scenario> scenarios)
            throws IOException {
        var struck = new EnumMap<Chaos.Fault, Integer>(Chaos.Fault.class);
        for (int seed = 0; seed < seeds; seed++) {
            run(seed, scenarios).forEach((fault, times) -> struck.merge(fault, times, Integer::sum));
        }
        assertThat(struck).containsOnlyKeys(Chaos.Fault.values());
    }

    private static Map<Chaos.Fault, Integer> run(
            int seed, BiFunction<MemoryLog, SplittableRandom, Scenario> scenarios, Rule... removed) throws IOException {
        var simulation = new Simulation(seed, scenarios, Set.of(removed));
        try {
            simulation.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ", after " + simulation.chaos.struck + ": " + e.getMessage(), e);
        }
        return simulation.chaos.struck;
    }
}
