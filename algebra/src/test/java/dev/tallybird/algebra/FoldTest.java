package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FoldTest {
    private record Summary(long number, long count, String text) {}

    private static final Fold<Integer, Long> DIGITS = Fold.of(0L, (number, digit) -> 10 * number + digit);

    @Test
    void foldsInOrderAndEachRunStartsAfresh() throws Exception {
        Fold<String, String> fold =
                Copies.carried(DIGITS.<String>on(Integer::parseInt).andThen(number -> "#" + number));

        assertThat(fold.apply(List.of("1", "2", "3"))).isEqualTo("#123");
        assertThat(fold.apply(List.of())).isEqualTo("#0");
    }

    @Test
    void sideBySideTakesOnePass() throws Exception {
        Fold<Integer, Map.Entry<Long, Long>> both =
                Copies.carried(DIGITS.alongside(Aggregators.count().toFold(), Map::entry));
        Iterator<Integer> digits = List.of(4, 2).iterator();

        assertThat(both.apply(() -> digits)).isEqualTo(Map.entry(42L, 2L));
    }

    @Test
    void aRunCanBeReadAsItGoes() throws Exception {
        Fold<Integer, String> text =
                Aggregator.of(Monoids.concatenation()).toFold().on(digit -> "<" + digit);
        Fold<Integer, Summary> fold = Copies.carried(
                Fold.into(Summary.class, DIGITS, Aggregators.count().toFold(), text));
        Fold.Run<Integer, Summary> run = fold.start();

        run.add(7);
        Summary early = run.result();
        run.add(8);

        assertThat(early).isEqualTo(new Summary(7, 1, "<7"));
        assertThat(run.result()).isEqualTo(new Summary(78, 2, "<7<8"));
    }
}
