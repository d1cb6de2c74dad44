package dev.tallybird.examples;

import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.util.List;

/** A count of rows, and the exact sum of a column over them. */
public record Tally(long rows, BigDecimal sum) {
    public static final Semigroup<Tally> SUM =
            Semigroup.commutative("rows-and-sum", Codecs.record(Tally.class), Tally::plus);

    Tally plus(Tally other) {
        return new Tally(Math.addExact(rows, other.rows), sum.add(other.sum));
    }

    /** The count, and the sum with no exponent and no trailing zeros. */
    public List<String> fields() {
        return List.of(Long.toString(rows), sum.stripTrailingZeros().toPlainString());
    }
}
