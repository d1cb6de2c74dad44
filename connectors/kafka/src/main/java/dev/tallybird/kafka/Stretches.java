package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.source.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Cuts something that only grows into inputs that never change, each named {@code NAME@START}. Cuts that earlier runs recorded
 * are kept, so only the tail is new.
 */
final class Stretches {
    private final Map<String, NavigableSet<Long>> recordedCuts = new HashMap<>();
    private final int scale;

    /** Takes the recorded inputs, whose sizes are {@code scale} times their lengths. */
    Stretches(List<Input> recorded, int scale) {
        this.scale = scale;
        for (Input input : recorded) {
            if (input.name().matches(".*@\\d{1,18}")) {
                NavigableSet<Long> cuts = recordedCuts.computeIfAbsent(wholeOf(input), whole -> new TreeSet<>());
                cuts.add(startOf(input));
                cuts.add(startOf(input) + input.size() / scale);
            }
        }
    }

    static String wholeOf(Input input) {
        return input.name().substring(0, input.name().lastIndexOf('@'));
    }

    static long startOf(Input input) {
        return Long.parseLong(input.name().substring(input.name().lastIndexOf('@') + 1));
    }

    /** Stands for a stretch's content, which its place and its stamp decide. */
    static String fingerprint(Input input, long length) {
        return Long.toHexString(input.stamp()) + ":" + input.name() + ":" + length;
    }

    /** The recorded cuts in {@code whole}, to add to. */
    NavigableSet<Long> cutsOf(String whole) {
        return new TreeSet<>(recordedCuts.getOrDefault(whole, new TreeSet<>()));
    }

    List<Input> between(String whole, NavigableSet<Long> cuts, long stamp) {
        return cuts.headSet(cuts.last()).stream()
                .map(start ->
                        new Input(whole + "@" + start, (requireNonNull(cuts.higher(start)) - start) * scale, stamp))
                .toList();
    }
}
