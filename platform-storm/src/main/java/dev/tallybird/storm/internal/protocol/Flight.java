package dev.tallybird.storm.internal.protocol;

import java.util.List;

/** Stands for a chunk from when it is sent until it is acknowledged or failed. Equal only to itself. */
public final class Flight {
    final Lane lane;
    final FlowWindow.Room room;
    private final List<String> skips;

    Flight(Lane lane, FlowWindow.Room room, List<String> skips) {
        this.lane = lane;
        this.room = room;
        this.skips = skips;
    }

    /** The reasons of the halts in this stretch that were skipped. */
    public List<String> skips() {
        return skips;
    }

    public int patienceMillis() {
        return room.patienceMillis();
    }
}
