package dev.tallybird.testkit;

import dev.tallybird.testkit.Feeds.Layout;
import dev.tallybird.testkit.Graph.Certainty;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the generator knows of a vertex's stream.
 *
 * @param stores those whose sums or joins it has passed
 * @param volume about how many values it has for each event
 */
record Flow(int vertex, Certainty certainty, Arrival arrival, Set<Integer> stores, int volume) {
    boolean isExact() {
        return certainty == Certainty.EACH_VALUE;
    }

    Flow at(int other) {
        return new Flow(other, certainty, arrival, stores, volume);
    }

    Flow certainOf(Certainty most) {
        return new Flow(vertex, certainty.and(most), arrival, stores, volume);
    }

    Flow rekeyed() {
        return new Flow(vertex, certainty, arrival.rekeyed(), stores, volume);
    }

    Flow unordered() {
        return new Flow(vertex, certainty, Arrival.ANY, stores, volume);
    }

    Flow after(int store) {
        return new Flow(vertex, certainty, Arrival.ANY, union(Set.of(store)), volume);
    }

    Flow and(Flow other) {
        return new Flow(
                vertex,
                certainty.and(other.certainty),
                arrival.equals(other.arrival) ? arrival : Arrival.ANY,
                union(other.stores),
                volume + other.volume);
    }

    private Set<Integer> union(Set<Integer> more) {
        return Stream.concat(stores.stream(), more.stream()).collect(Collectors.toSet());
    }

    /** How a stream's values lie in the partitions of the vertex {@code source}. */
    record Arrival(int source, Layout layout) {
        static final Arrival ANY = new Arrival(-1, Layout.SCATTERED);

        /** Whether an online platform gets each key's values in the order of a batch run. */
        boolean isInOrder() {
            return layout != Layout.SCATTERED;
        }

        Arrival rekeyed() {
            return layout == Layout.ONE_FILE ? this : ANY;
        }
    }
}
