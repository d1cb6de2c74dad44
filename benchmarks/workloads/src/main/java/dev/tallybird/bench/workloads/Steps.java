package dev.tallybird.bench.workloads;

import java.util.Arrays;

/** One key's steps, kept in time order, for contenders that gather them instead of sorting all events. */
public final class Steps {
    private long[] timesAndValues = new long[16];
    private int length;

    /** Inserts from the end, which is cheap because events arrive nearly in order. */
    public Steps add(long time, long value) {
        if (length == timesAndValues.length) {
            timesAndValues = Arrays.copyOf(timesAndValues, 2 * length);
        }
        int at = length;
        for (; at > 0 && timesAndValues[at - 2] > time; at -= 2) {
            timesAndValues[at] = timesAndValues[at - 2];
            timesAndValues[at + 1] = timesAndValues[at - 1];
        }
        timesAndValues[at] = time;
        timesAndValues[at + 1] = value;
        length += 2;
        return this;
    }

    /** Returns the steps of both. Neither operand may be used again. */
    public Steps merge(Steps other) {
        if (other.timesAndValues[0] < timesAndValues[0]) {
            return other.merge(this);
        }
        for (int at = 0; at < other.length; at += 2) {
            add(other.timesAndValues[at], other.timesAndValues[at + 1]);
        }
        return this;
    }

    public Affine compose() {
        Affine total = Affine.IDENTITY;
        for (int at = 0; at < length; at += 2) {
            total = total.then(Affine.of(timesAndValues[at + 1]));
        }
        return total;
    }
}
