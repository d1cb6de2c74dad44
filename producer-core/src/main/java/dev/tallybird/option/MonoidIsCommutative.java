package dev.tallybird.option;

/**
 * Overrides what a sum's semigroup says of itself.
 *
 * <p>When false, a batch run sorts each key's values by event time, and Storm catches up on a source's partitions one
 * after another. When true, values are added as they come.
 */
public record MonoidIsCommutative(boolean commutes) implements Option {
    @Override
    public String valueText() {
        return Boolean.toString(commutes);
    }
}
