package dev.tallybird.producer;

import dev.tallybird.Pair;
import dev.tallybird.Trapped;
import dev.tallybird.function.Condition;
import dev.tallybird.function.Fn;
import dev.tallybird.function.ToPairs;
import dev.tallybird.service.Service;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What a node of the graph does. Every method of {@link Producer} reduces to one of these. */
public sealed interface Operation extends Serializable {
    /** The name of the method that makes it, for plans and errors. */
    String kind();

    /** Whether it is known to emit or add pairs only under the key of the pair that it was given. */
    default boolean keepsKeys() {
        return this instanceof Filter || this instanceof Merge || this instanceof Write;
    }

    /** Emits a source's events. */
    record Read<T>(Source<T> source) implements Operation {
        @Override
        public String kind() {
            return "source";
        }
    }

    /** Emits one value for each. */
    record Transform<T, U>(Fn<? super T, ? extends U> function, boolean keepsKeys) implements Operation {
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
    record FlatMap<T, U>(Fn<? super T, ? extends Iterable<? extends U>> function, boolean keepsKeys)
            implements Operation {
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

    /** Emits the pairs that its input, a sum, adds. */
    record Deltas() implements Operation {
        @Override
        public String kind() {
            return "deltas";
        }
    }

    /** Names the sink for the whole job's bad records, and emits what its input emits. */
    record Trap(Sink<Trapped> sink) implements Operation {
        @Override
        public String kind() {
            return "trap";
        }
    }

    /** Adds keyed values into a store, and emits a {@code Pair<K, Change<V>>} for what it adds. */
    record Sum<T, K, V>(Store<K, V> store, ToPairs<? super T, K, V> pairs) implements Operation {
        /** A sum of values that are pairs already. */
        public static <K, V> Sum<Pair<K, V>, K, V> ofPairs(Store<K, V> store) {
            return new Sum<>(store, new EachPair<K, V>());
        }

        /** All that one value adds. */
        public List<Pair<K, V>> pairsOf(T value) {
            var all = new ArrayList<Pair<K, V>>(2);
            pairs.apply(value, (key, delta) -> all.add(Pair.of(key, delta)));
            return all;
        }

        @Override
        public boolean keepsKeys() {
            return pairs instanceof EachPair;
        }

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
