package dev.tallybird.storm.internal.protocol;

/** Stands for a chunk from when it is sent until it is acknowledged or failed. Equal only to itself. */
public final class Flight {
    final Lane lane;
    final FlowWindow.Room room;

    Flight(Lane lane, FlowWindow.Room room) {
        this.lane = lane;
        this.room = room;
    }

    public int patienceMillis() {
        return room.patienceMillis();
    }
}
