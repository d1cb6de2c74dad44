package dev.tallybird.option;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Options by node name, and defaults for the rest. Immutable.
 *
 * <p>For each type of option a node takes the value at the nearest name downstream of it, then the default.
 */
public final class Options {
    private static final Options NONE = new Options(List.of(), List.of());

    private final List<Setting> settings;

    private final List<UnaryOperator<Map<String, Object>>> transforms;

    private Options(List<Setting> settings, List<UnaryOperator<Map<String, Object>>> transforms) {
        this.settings = settings;
        this.transforms = transforms;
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
        return new Options(
                List.copyOf(merged),
                Stream.concat(transforms.stream(), overrides.transforms.stream())
                        .toList());
    }

    /**
     * These options, and a last word on the engine's own settings. {@code transform} gets those of each topology or batch
     * run, in a map that it may change, and returns the ones to use. Several run in the order given.
     */
    public Options transformConfig(UnaryOperator<Map<String, Object>> transform) {
        return and(new Options(List.of(), List.of(transform)));
    }

    /** Whether {@link #transformConfig} was called. For platforms. */
    public boolean transformsConfig() {
        return !transforms.isEmpty();
    }

    /** An engine's settings after every transform. For platforms. */
    public Map<String, Object> transformed(Map<String, Object> engineSettings) {
        Map<String, Object> result = engineSettings;
        for (UnaryOperator<Map<String, Object>> transform : transforms) {
            result = transform.apply(new HashMap<>(result));
        }
        return result;
    }

    public List<Setting> settings() {
        return settings;
    }

    private Options and(Optional<String> name, Option... options) {
        return and(new Options(
                Arrays.stream(options).map(option -> new Setting(name, option)).toList(), List.of()));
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
