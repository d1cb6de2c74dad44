package dev.tallybird.option;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Options by node name, and defaults for the rest. Immutable.
 *
 * <p>For each type of option a node takes the value at the nearest name downstream of it, then the default.
 */
public final class Options {
    private static final Options NONE = new Options(List.of());

    private final List<Setting> settings;

    private Options(List<Setting> settings) {
        this.settings = settings;
    }

    public static Options none() {
        return NONE;
    }

    public static Options forName(String name, Option... options) {
        return NONE.andForName(name, options);
    }

    public static Options defaults(Option... options) {
        return NONE.andDefaults(options);
    }

    /** These options and some for {@code name}. Of two with the same name and type, the later wins. */
    public Options andForName(String name, Option... options) {
        return and(Optional.of(name), options);
    }

    public Options andDefaults(Option... options) {
        return and(Optional.empty(), options);
    }

    /** These options and {@code overrides}, which win where both set the same type for the same name. */
    public Options and(Options overrides) {
        var merged = new ArrayList<>(settings);
        for (Setting override : overrides.settings) {
            merged.removeIf(old -> old.name().equals(override.name())
                    && old.option().getClass() == override.option().getClass());
            merged.add(override);
        }
        return new Options(List.copyOf(merged));
    }

    public List<Setting> settings() {
        return settings;
    }

    private Options and(Optional<String> name, Option... options) {
        return and(new Options(
                Arrays.stream(options).map(option -> new Setting(name, option)).toList()));
    }

    /** One option, for a name or, with none, as the default. */
    public record Setting(Optional<String> name, Option option) {
        @Override
        public String toString() {
            return name.map(node -> node + ".").orElse("") + option.getClass().getSimpleName() + "="
                    + option.valueText();
        }
    }
}
