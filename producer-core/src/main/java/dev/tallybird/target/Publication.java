package dev.tallybird.target;

import java.util.List;

/**
 * What one batch run adds to a target.
 *
 * @param number one more than the publication that the run started from, or 1
 * @param parts the names of the parts; a store's part {@code i} holds the keys that {@link dev.tallybird.cell.KeyRouting}
 *     places at {@code i}. There are none if only the progress changed.
 * @param replacesAll whether the parts stand in place of all earlier ones, instead of following them
 */
public record Publication(long number, String run, List<String> parts, boolean replacesAll, Progress progress) {}
