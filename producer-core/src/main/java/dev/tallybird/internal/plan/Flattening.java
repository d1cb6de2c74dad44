package dev.tallybird.internal.plan;

import dev.tallybird.Pair;
import dev.tallybird.producer.Node;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Service;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a graph's nodes into steps. */
final class Flattening {
    final List<Step> steps = new ArrayList<>();
    final List<List<Node>> nodesOfStep = new ArrayList<>();

    private final Map<Node, String> names;
    private final Map<Node, Integer> emitter = new HashMap<>();
    private final IdentityHashMap<Object, Integer> stepOfConnector = new IdentityHashMap<>();
    private final Set<Node> sumsWithDeltas = new HashSet<>();

    Flattening(Graph graph, Layer layer) {
        this.names = graph.nearestNames();
        for (Node node : graph.inputsFirst()) {
            if (node.operation() instanceof Operation.Deltas) {
                sumsWithDeltas.add(sumBehind(node));
            }
        }
        graph.inputsFirst().forEach(node -> emitter.put(node, flatten(node, layer)));
    }

    /** Returns the id of the step that emits the node's values. */
    private int flatten(Node node, Layer layer) {
        Operation operation = node.operation();
        List<Integer> inputs =
                Graph.flowingInputsOf(node).stream().map(emitter::get).toList();
        if (operation instanceof Operation.Name
                || operation instanceof Operation.Also
                || operation instanceof Operation.All) {
            return inputs.get(0);
        } else if (operation instanceof Operation.Read<?> read) {
            return addOnce(read.source(), node);
        } else if (operation instanceof Operation.Trap trap) {
            addOnce(trap.sink(), node);
            return inputs.get(0);
        } else if (operation instanceof Operation.Deltas) {
            return steps.get(inputs.get(0)).inputs().get(0);
        } else if (operation instanceof Operation.LeftJoin<?, ?> join) {
            Service<?, ?> side = layer == Layer.BATCH
                    ? join.service().batchSide()
                    : join.service().onlineSide();
            return add(node, new Operation.LeftJoin<>(side), inputs);
        } else if (operation instanceof Operation.Sum<?, ?, ?> sum && sumsWithDeltas.contains(node)) {
            return addInTwo(node, sum, inputs);
        }
        return add(node, operation, inputs);
    }

    /** Makes the pairs in a step of their own, which the sum and the readers of its deltas share. */
    private <T, K, V> int addInTwo(Node node, Operation.Sum<T, K, V> sum, List<Integer> inputs) {
        int pairs = add(node, new Operation.FlatMap<T, Pair<K, V>>(sum::pairsOf, sum.keepsKeys()), inputs);
        return add(node, Operation.Sum.ofPairs(sum.store()), List.of(pairs));
    }

    private int addOnce(Object connector, Node node) {
        Integer known = stepOfConnector.get(connector);
        if (known == null) {
            known = add(node, node.operation(), List.of());
            stepOfConnector.put(connector, known);
        } else {
            nodesOfStep.get(known).add(node);
        }
        return known;
    }

    private int add(Node node, Operation operation, List<Integer> inputs) {
        int id = steps.size();
        String name = names.get(node);
        steps.add(new Step(
                id,
                node.operation().kind() + " #" + (id + 1) + (name == null ? "" : " in '" + name + "'"),
                operation,
                inputs));
        nodesOfStep.add(new ArrayList<>(List.of(node)));
        return id;
    }

    private static Node sumBehind(Node node) {
        Node behind = node;
        while (!(behind.operation() instanceof Operation.Sum)) {
            behind = Graph.flowingInputsOf(behind).get(0);
        }
        return behind;
    }
}
