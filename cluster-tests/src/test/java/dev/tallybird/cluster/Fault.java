package dev.tallybird.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The kinds of fault, and how many of each there are in a deck of 50. */
enum Fault {
    WORKER_KILL(7),
    WORKER_PAUSE(3),
    ZOMBIE_MACHINE(3),
    RESCALE(2),
    BROKER_RESTART(4),
    REDIS_RESTART(5),
    POSTGRES_RESTART(5),
    DROPPED_CONNECTIONS(6),
    REDIS_COMMIT_CUT(5),
    POSTGRES_COMMIT_CUT(5),
    KAFKA_COMMIT_CUT(5);

    private final int inDeck;

    Fault(int inDeck) {
        this.inDeck = inDeck;
    }

    /** Deals from shuffled decks. Each starts with one of every kind, so that a short run has them all. */
    static List<Fault> deal(int count, Random random) {
        var dealt = new ArrayList<Fault>();
        while (dealt.size() < count) {
            var deck = new ArrayList<>(List.of(values()));
            Collections.shuffle(deck, random);
            for (Fault fault : values()) {
                deck.addAll(Collections.nCopies(fault.inDeck - 1, fault));
            }
            Collections.shuffle(deck.subList(values().length, deck.size()), random);
            dealt.addAll(deck);
        }
        return dealt.subList(0, count);
    }
}
