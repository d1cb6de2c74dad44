package dev.tallybird.option;

import dev.tallybird.internal.text.Spelling;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Reads options from text, and words the complaints about their values. */
final class OptionText {
    private OptionText() {}

    static Option parse(String type, String value) {
        return switch (type) {
            case "CacheSize" ->
                value.equals(CacheSize.HEAP.valueText()) ? CacheSize.HEAP : new CacheSize(number(type, value));
            case "FlatMapParallelism" -> new FlatMapParallelism(number(type, value));
            case "SinkParallelism" -> new SinkParallelism(number(type, value));
            case "SourceParallelism" -> new SourceParallelism(number(type, value));
            case "FlushInterval" -> interval(type, value);
            case "FlatMapShards" -> new FlatMapShards(number(type, value));
            case "BroadcastLimit" -> new BroadcastLimit(number(type, value));
            case "Reducers" -> new Reducers(number(type, value));
            case "MonoidIsCommutative" -> new MonoidIsCommutative(truth(type, value));
            default -> throw unknown(type);
        };
    }

    private static IllegalArgumentException unknown(String type) {
        List<String> known = Arrays.stream(Option.class.getPermittedSubclasses())
                .map(Class::getSimpleName)
                .toList();
        return new IllegalArgumentException("unknown option '" + type + "'" + Spelling.suggestion(type, known)
                + "; the options are " + String.join(", ", known));
    }

    private static FlushInterval interval(String type, String value) {
        if (value.equals(FlushInterval.ADAPTIVE.valueText())) {
            return FlushInterval.ADAPTIVE;
        }
        if (!value.matches("[0-9]{1,9}m?s")) {
            throw new IllegalArgumentException(
                    type + " takes a time such as 200ms or 2s, or adaptive, not '" + value + "'");
        }
        long count = Long.parseLong(value.replaceAll("m?s", ""));
        return new FlushInterval(value.endsWith("ms") ? Duration.ofMillis(count) : Duration.ofSeconds(count));
    }

    static void requireTaskCount(String type, int tasks, int most) {
        if (tasks < 1 || tasks > most) {
            throw new IllegalArgumentException(type + " must be from 1 to " + most + ", not " + tasks);
        }
    }

    private static int number(String type, String value) {
        try {
            return Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(type + " takes a whole number, not '" + value + "'", e);
        }
    }

    private static boolean truth(String type, String value) {
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(type + " takes true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }
}
