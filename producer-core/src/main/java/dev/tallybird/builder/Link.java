package dev.tallybird.builder;

import dev.tallybird.producer.Producer;
import java.util.List;
import java.util.function.Function;

/** One call in a chain. Its producer is made later, since a segment's number depends on the whole job. Equal only to itself. */
final class Link<T> {
    final List<Link<?>> inputs;
    final Function<Reduction, Producer<T>> make;

    Link(List<Link<?>> inputs, Function<Reduction, Producer<T>> make) {
        this.inputs = inputs;
        this.make = make;
    }
}
