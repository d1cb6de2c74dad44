package dev.tallybird.producer;

import java.util.List;

/** An immutable point in a graph, for platforms to walk. Nodes are equal only to themselves: a shared one runs once. */
public final class Node {
    private final Operation operation;
    private final List<Node> inputs;

    Node(Operation operation, Node... inputs) {
        this.operation = operation;
        this.inputs = List.of(inputs);
    }

    public Operation operation() {
        return operation;
    }

    public List<Node> inputs() {
        return inputs;
    }

    Node named(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("a node's name must not be blank");
        }
        return new Node(new Operation.Name(name), this);
    }
}
