package dev.tallybird.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.tallybird.producer.Node;
import dev.tallybird.producer.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The nodes behind a tail, with the edges along which names reach upstream. Walks without recursion. */
final class Graph {
    private final List<Node> inputsFirst = new ArrayList<>();
    private final Map<Node, List<Node>> consumers = new HashMap<>();

    Graph(Node tail) {
        record Visit(Node node, Iterator<Node> inputs) {}
        var path = new ArrayDeque<Visit>(List.of(new Visit(tail, tail.inputs().iterator())));
        consumers.put(tail, new ArrayList<>());
        while (!path.isEmpty()) {
            if (!path.peek().inputs().hasNext()) {
                inputsFirst.add(path.pop().node());
                continue;
            }
            Node input = path.peek().inputs().next();
            if (consumers.putIfAbsent(input, new ArrayList<>()) == null) {
                path.push(new Visit(input, input.inputs().iterator()));
            }
        }
        for (Node node : inputsFirst) {
            flowingInputsOf(node).forEach(input -> consumersOf(input).add(node));
        }
    }

    List<Node> inputsFirst() {
        return inputsFirst;
    }

    List<Node> consumersOf(Node node) {
        return requireNonNull(consumers.get(node));
    }

    /** The inputs whose values and names pass through a node: all but the left of an {@code also}. */
    static List<Node> flowingInputsOf(Node node) {
        return node.operation() instanceof Operation.Also ? node.inputs().subList(1, 2) : node.inputs();
    }

    Set<String> names() {
        var names = new TreeSet<String>();
        inputsFirst.forEach(node -> nameOf(node).ifPresent(names::add));
        return names;
    }

    /** For each node that has one, the nearest name on its first named branch. */
    Map<Node, String> nearestNames() {
        var nearest = new HashMap<Node, String>();
        for (int i = inputsFirst.size() - 1; i >= 0; i--) {
            Node node = inputsFirst.get(i);
            nameOf(node)
                    .or(() -> consumersOf(node).stream()
                            .map(nearest::get)
                            .filter(Objects::nonNull)
                            .findFirst())
                    .ifPresent(name -> nearest.put(node, name));
        }
        return nearest;
    }

    static Optional<String> nameOf(Node node) {
        return node.operation() instanceof Operation.Name named ? Optional.of(named.name()) : Optional.empty();
    }
}
