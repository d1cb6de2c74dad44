package dev.tallybird.storm.internal.protocol;

import java.util.ArrayList;
import java.util.List;

/** What Storm's acker keeps for one chunk. */
final class Tree {
    private final Chaos chaos;
    final ChunkFeeder owner;
    final Flight flight;
    private final List<Boolean> acknowledged = new ArrayList<>();
    private boolean ended;

    Tree(Chaos chaos, ChunkFeeder owner, Flight flight) {
        this.chaos = chaos;
        this.owner = owner;
        this.flight = flight;
    }

    Receipt branch() {
        int index = acknowledged.size();
        acknowledged.add(false);
        return new Receipt() {
            @Override
            public void ack() {
                chaos.send(() -> acknowledge(index));
            }

            @Override
            public void fail() {
                chaos.send(Tree.this::fail);
            }
        };
    }

    void fail() {
        if (!ended) {
            ended = true;
            owner.fail(flight, chaos.now);
        }
    }

    private void acknowledge(int index) {
        acknowledged.set(index, true);
        if (!ended && !acknowledged.contains(false)) {
            ended = true;
            owner.ack(flight, chaos.now);
        }
    }
}
