package dev.tallybird.builder;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns links into producers, and segments into names and options. */
final class Reduction {
    private final Map<Link<?>, Producer<?>> made = new HashMap<>();
    private final Map<String, Segment> segments = new HashMap<>();
    private Options options = Options.none();
    private int count;

    /** Makes all up to {@code last}, each link once and without recursion. */
    <T> Producer<T> reduce(Link<T> last) {
        var path = new ArrayDeque<Link<?>>(List.of(last));
        while (!path.isEmpty()) {
            Optional<Link<?>> missing = path.element().inputs.stream()
                    .filter(input -> !made.containsKey(input))
                    .findFirst();
            if (missing.isPresent()) {
                path.push(missing.get());
            } else {
                Link<?> link = path.pop();
                made.put(link, link.make.apply(this));
            }
        }
        return producerOf(last);
    }

    @SuppressWarnings("unchecked") // The link made it.
    <T> Producer<T> producerOf(Link<T> link) {
        return (Producer<T>) requireNonNull(made.get(link));
    }

    /** Takes a segment's options, and returns its name. */
    String add(Segment segment) {
        count++;
        String name = segment.name().orElse("segment-" + count);
        Segment namesake = segments.put(name, segment);
        if (namesake != null && !namesake.equals(segment)) {
            throw new TallybirdException(
                    "two parts of the job are named '" + name + "' but set different options; give each its own name");
        }
        options = options.andForName(name, segment.options().values().toArray(Option[]::new));
        return name;
    }

    Options options() {
        return options;
    }
}
