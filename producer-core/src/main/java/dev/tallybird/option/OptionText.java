package dev.tallybird.option;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Reads options from text, and words the complaints about their values. */
final class OptionText {
    private OptionText() {}

    static Option parse(String type, String value) {
        return switch (type) {
            case "CacheSize" ->
                value.equals(CacheSize.HEAP.valueText()) ? CacheSize.HEAP : new CacheSize(number(type, value));
            case "FlatMapParallelism" -> new FlatMapParallelism(number(type, value));
            case "SinkParallelism" -> new SinkParallelism(number(type, value));
            case "Reducers" -> new Reducers(number(type, value));
            case "MonoidIsCommutative" -> new MonoidIsCommutative(truth(type, value));
            default ->
                throw new IllegalArgumentException("unknown option '" + type + "'; the options are "
                        + Arrays.stream(Option.class.getPermittedSubclasses())
                                .map(Class::getSimpleName)
                                .collect(Collectors.joining(", ")));
        };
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
