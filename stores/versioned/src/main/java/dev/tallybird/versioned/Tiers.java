package dev.tallybird.versioned;

import java.util.List;

/**
 * Chooses the layers to merge by their sizes. They are always the newest ones, and so adjacent, as a sum that does not
 * commute needs.
 *
 * <p>A layer is merged with all newer ones once they are twice its size. So every layer that stays is over half the size of
 * all newer ones together, which keeps their number logarithmic, and with it the times that a cell is rewritten.
 */
final class Tiers {
    private static final int RATIO = 2;
    // Rewriting less than this costs next to nothing, and tiers below it would only slow reads.
    private static final long LEAST_WEIGHT = 32 << 10;

    private Tiers() {}

    /** The oldest layer to merge with all that follow, or the number of layers if no merge is due. */
    static int firstToMerge(List<Long> sizesOldestFirst) {
        int first = sizesOldestFirst.size();
        long newer = 0;
        for (int layer = sizesOldestFirst.size() - 1; layer >= 0; layer--) {
            long weight = Math.max(LEAST_WEIGHT, sizesOldestFirst.get(layer));
            if (newer >= RATIO * weight) {
                first = layer;
            }
            newer += weight;
        }
        return first;
    }
}
