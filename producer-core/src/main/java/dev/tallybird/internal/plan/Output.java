package dev.tallybird.internal.plan;

import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.List;

/** A store or sink, and every step that writes to it. */
public sealed interface Output {
    List<Step> steps();

    Batcher batcher();

    /** Names it in plans and errors. */
    String label();

    /** A store. */
    record ToStore(Store<?, ?> store, List<Step> steps) implements Output {
        @Override
        public Batcher batcher() {
            return store.schema().batcher();
        }

        @Override
        public String label() {
            return "store '" + store.schema().name() + "'";
        }
    }

    /** A sink. */
    record ToSink(Sink<?> sink, List<Step> steps) implements Output {
        @Override
        public Batcher batcher() {
            return sink.batcher();
        }

        @Override
        public String label() {
            return "sink " + sink.describe();
        }
    }
}
