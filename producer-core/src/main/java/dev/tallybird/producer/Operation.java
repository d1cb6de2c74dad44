package dev.tallybird.producer;

import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.Serializable;

/** What a node of the graph does. Every method of {@link Producer} reduces to one of these. */
public sealed interface Operation extends Serializable {
    /** The name of the method that makes it, for plans and errors. */
    String kind();

    /** Emits a source's events. */
    record Read<T>(Source<T> source) implements Operation {
        @Override
        public String kind() {
            return "source";
        }
    }

    /** Emits one value for each. */
    record Transform<T, U>(Fn<? super T, ? extends U> function) implements Operation {
        @Override
        public String kind() {
            return "map";
        }
    }

    /** Emits the values that meet a condition. */
    record Filter<T>(Condition<? super T> condition) implements Operation {
        @Override
        public String kind() {
            return "filter";
        }
    }

    /** Emits any number of values for each. */
    record FlatMap<T, U>(Fn<? super T, ? extends Iterable<? extends U>> function) implements Operation {
        @Override
        public String kind() {
            return "flatMap";
        }
    }

    /** Emits each value as a {@link dev.tallybird.Timed}. */
    record WithTime() implements Operation {
        @Override
        public String kind() {
            return "withTime";
        }
    }

    /** Emits what each of its inputs emits. */
    record Merge() implements Operation {
        @Override
        public String kind() {
            return "merge";
        }
    }

    /** Turns a {@code Pair<K, V>} into a {@code Pair<K, Joined<V, W>>}. */
    record LeftJoin<K, W>(Service<K, W> service) implements Operation {
        @Override
        public String kind() {
            return "leftJoin";
        }
    }

    /** Adds keyed values into a store. */
    record Sum<T, K, V>(Store<K, V> store, ToPairs<? super T, K, V> pairs) implements Operation {
        @Override
        public String kind() {
            return "sumByKey";
        }
    }

    /** Writes each value to a sink, and emits it. */
    record Write<T>(Sink<T> sink) implements Operation {
        @Override
        public String kind() {
            return "write";
        }
    }

    /** Names all that is upstream, and emits what its input emits. */
    record Name(String name) implements Operation {
        @Override
        public String kind() {
            return "name";
        }
    }

    /** Runs both inputs, and emits what the second emits. */
    record Also() implements Operation {
        @Override
        public String kind() {
            return "also";
        }
    }

    /** Runs all its inputs, and emits nothing. */
    record All() implements Operation {
        @Override
        public String kind() {
            return "all";
        }
    }
}
