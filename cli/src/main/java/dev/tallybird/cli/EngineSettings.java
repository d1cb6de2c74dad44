package dev.tallybird.cli;

import dev.tallybird.job.UsageException;
import dev.tallybird.option.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of {@code --conf}. */
final class EngineSettings {
    private EngineSettings() {}

    static Options parse(List<String> texts) {
        Options options = Options.none();
        for (String text : texts) {
            int equals = text.indexOf('=');
            if (equals <= 0) {
                throw new UsageException("--conf takes KEY=VALUE, as in topology.workers=2, not '" + text + "'");
            }
            String value = text.substring(equals + 1);
            options = options.transformConfig(config -> {
                config.compute(text.substring(0, equals), (key, old) -> replacing(old, key, value));
                return config;
            });
        }
        return options;
    }

    private static Object replacing(@Nullable Object old, String key, String text) {
        Object value = old instanceof String ? text : typed(text);
        if (old instanceof Number && !(value instanceof Number)) {
            throw new UsageException("--conf " + key + " takes a plain number, not '" + text + "'");
        }
        return value;
    }

    /** Storm checks its settings' types. Text such as {@code 022} or {@code 1.10} would not survive being a number. */
    private static Object typed(String text) {
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        } else if (text.matches("0|-?[1-9][0-9]{0,17}")) {
            long number = Long.parseLong(text);
            return number == (int) number ? (Object) (int) number : (Object) number;
        }
        return text.matches("-?(0|[1-9][0-9]{0,6})\\.(0|[0-9]{0,6}[1-9])") ? Double.valueOf(text) : text;
    }
}
