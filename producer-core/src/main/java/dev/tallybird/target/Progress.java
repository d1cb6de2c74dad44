package dev.tallybird.target;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Input;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;

/**
 * What a batch target's contents were computed from. It is stored with them, and is all that the next run needs.
 *
 * @param covered the events' times; both ends are batch edges
 */
public record Progress(DateRange covered, List<InputRecord> inputs) {
    /** Whether {@code later} has added no late event to the times that this covers, and corrected none. */
    public boolean stillHoldsIn(Progress later) {
        return covered.start() == later.covered.start()
                && contentsBefore(covered.end()).equals(later.contentsBefore(covered.end()));
    }

    private List<String> contentsBefore(long time) {
        return inputs.stream()
                .filter(seen -> !seen.span().isEmpty() && seen.span().start() < time)
                .map(seen -> seen.input().size() + " " + seen.fingerprint())
                .sorted()
                .toList();
    }

    /** The stored form. A target that changes it must change its format version. */
    public byte[] toBytes() {
        var out = new ByteWriter();
        out.writeLong(covered.start());
        out.writeLong(covered.end());
        out.writeLong(inputs.size());
        for (InputRecord seen : inputs) {
            out.writeString(seen.source());
            out.writeString(seen.input().name());
            out.writeLong(seen.input().size());
            out.writeLong(seen.input().stamp());
            out.writeString(seen.fingerprint());
            out.writeLong(seen.span().start());
            out.writeLong(seen.span().end());
            out.writeLong(seen.waiting().events());
            out.writeLong(seen.waiting().since());
            out.writeByte(seen.present() ? 1 : 0);
        }
        return out.toByteArray();
    }

    public static Progress fromBytes(byte[] bytes) {
        var in = new ByteReader(bytes);
        var covered = new DateRange(in.readLong(), in.readLong());
        var inputs = new ArrayList<InputRecord>();
        for (int left = in.readCount(); left > 0; left--) {
            inputs.add(new InputRecord(
                    in.readString(),
                    new Input(in.readString(), in.readLong(), in.readLong()),
                    in.readString(),
                    new DateRange(in.readLong(), in.readLong()),
                    new Waiting(in.readLong(), in.readLong()),
                    in.readByte() != 0));
        }
        return new Progress(covered, List.copyOf(inputs));
    }

    /**
     * An input that a run has read.
     *
     * @param span from its oldest event to just after its newest, covered or not; empty if it has none
     * @param present whether the latest run still found it
     */
    public record InputRecord(
            String source, Input input, String fingerprint, DateRange span, Waiting waiting, boolean present) {}

    /** An input's events after the covered range: how many there are, and the time of the oldest. */
    public record Waiting(long events, long since) {
        public static final Waiting NONE = new Waiting(0, Long.MAX_VALUE);
    }
}
