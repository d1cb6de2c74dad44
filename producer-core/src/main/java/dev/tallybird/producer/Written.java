package dev.tallybird.producer;

/** A stream that is written to a sink. It can end a job, or go on. */
public final class Written<T> extends Producer<T> implements Tail {
    Written(Node node) {
        super(node);
    }

    @Override
    public Written<T> name(String name) {
        return new Written<>(node().named(name));
    }
}
