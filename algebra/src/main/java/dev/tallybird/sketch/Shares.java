package dev.tallybird.sketch;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Takes shares of counts as the decimals that they were typed as. In doubles, 0.07 of 100 is a little over 7. */
final class Shares {
    private Shares() {}

    /** The least whole number that is {@code share} of {@code total} or more. */
    static long atLeast(double share, long total) {
        return BigDecimal.valueOf(share)
                .multiply(BigDecimal.valueOf(total))
                .setScale(0, RoundingMode.CEILING)
                .longValueExact();
    }
}
