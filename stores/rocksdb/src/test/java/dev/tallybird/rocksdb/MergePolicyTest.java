package dev.tallybird.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergePolicyTest {
    /** A day of twenty commits a second, whose keys never repeat. One commit in {@code largeEvery} is large. */
    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1000, Integer.MAX_VALUE})
    void runsStayFewAndCellsAreSeldomRewritten(int largeEvery) {
        var random = new SplittableRandom(largeEvery);
        var runs = new ArrayList<Run>();
        long committed = 0;
        long rewritten = 0;
        int most = 0;
        for (int id = 0; id < 20 * 86_400; id++) {
            var run = new Run(id, random.nextInt(largeEvery) == 0 ? 400_000 : 100, 0);
            runs.add(run);
            committed += MergePolicy.weight(run);
            most = Math.max(most, runs.size());
            List<Run> due = MergePolicy.choose(runs, 0, Long.MAX_VALUE);
            if (!due.isEmpty()) {
                long bytes = due.stream().mapToLong(Run::bytes).sum();
                due.clear();
                runs.add(new Run(id, bytes, 0));
                rewritten += bytes;
            }
        }
        assertThat(most).isLessThan(CellShard.MAX_RUNS * 3 / 4);
        assertThat(rewritten).isLessThan(9 * committed);
    }
}
