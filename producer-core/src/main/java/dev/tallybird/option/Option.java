package dev.tallybird.option;

import java.io.Serializable;

/** A setting for the nodes upstream of a name. */
public sealed interface Option extends Serializable
        permits CacheSize,
                FlatMapParallelism,
                SinkParallelism,
                SourceParallelism,
                FlushInterval,
                MonoidIsCommutative,
                FlatMapShards,
                Reducers,
                BroadcastLimit {
    /** The setting's value, as {@link #parse} reads it. */
    String valueText();

    /**
     * Makes an option from its class's simple name and its value, as in {@code parse("CacheSize", "100")}.
     *
     * @throws IllegalArgumentException if either is not valid
     */
    static Option parse(String type, String value) {
        return OptionText.parse(type, value);
    }
}
