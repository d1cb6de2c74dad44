package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final int SEEDS = Integer.getInteger("tallybird.seeds", 2_000);

    @Test
    void everyEventIsCountedOnceAndInOrderWhateverFails() throws IOException {
        var struck = new EnumMap<Chaos.Fault, Integer>(Chaos.Fault.class);
        for (int seed = 0; seed < SEEDS; seed++) {
            run(seed).forEach((fault, times) -> struck.merge(fault, times, Integer::sum));
        }
        assertThat(struck).containsOnlyKeys(Chaos.Fault.values());
    }

    @Test
    void aSeedDecidesTheWholeRun() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(run(seed)).isEqualTo(run(seed));
        }
    }

    private static Map<Chaos.Fault, Integer> run(int seed) throws IOException {
        var simulation = new Simulation(seed);
        try {
            simulation.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ", after " + simulation.chaos.struck + ": " + e.getMessage(), e);
        }
        return simulation.chaos.struck;
    }
}
