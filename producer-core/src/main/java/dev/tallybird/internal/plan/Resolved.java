package dev.tallybird.internal.plan;

import dev.tallybird.option.Option;

/** An option's value, and where it came from. */
public record Resolved<O extends Option>(O value, String origin) {
    static final String BUILT_IN = "built in";

    static final String DEFAULT = "set as the default";

    boolean isNamed() {
        return !isBuiltIn() && !origin.equals(DEFAULT);
    }

    public boolean isBuiltIn() {
        return origin.equals(BUILT_IN);
    }

    @Override
    public String toString() {
        return value.getClass().getSimpleName() + " = " + value.valueText() + " (" + origin + ")";
    }
}
