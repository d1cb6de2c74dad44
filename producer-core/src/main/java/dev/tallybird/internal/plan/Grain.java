package dev.tallybird.internal.plan;

import dev.tallybird.time.Batcher;
import java.io.Serializable;
import java.util.List;

/**
 * Says which deltas may be added up before they become a change: those with the same tag, which is then the change's time. No
 * later step can tell that time from the events' own.
 *
 * @param batchers no change may cross an edge of theirs; with none, each instant stands alone
 * @param cuts further times that no change may cross
 */
public record Grain(List<Batcher> batchers, List<Long> cuts) implements Serializable {
    public static final Grain INSTANTS = new Grain(List.of(), List.of());

    public Grain cutAt(List<Long> times) {
        return new Grain(batchers, times);
    }

    public long tagOf(long time) {
        long tag = batchers.isEmpty() ? time : Long.MIN_VALUE;
        for (Batcher batcher : batchers) {
            tag = Math.max(tag, batcher.startOf(batcher.batchOf(time)));
        }
        for (long cut : cuts) {
            tag = cut <= time ? Math.max(tag, cut) : tag;
        }
        return tag;
    }
}
