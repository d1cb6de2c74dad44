package dev.tallybird.producer;

record End(Node node) implements Tail {
    @Override
    public Tail name(String name) {
        return new End(node.named(name));
    }
}
