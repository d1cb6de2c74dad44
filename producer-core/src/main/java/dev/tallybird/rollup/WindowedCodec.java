package dev.tallybird.rollup;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.time.CalendarUnit;
import java.util.List;

/** The key, the unit and the start, so that a key's windows lie together, and those of one unit in the order of time. */
record WindowedCodec<K>(Codec<K> keys, String id) implements Codec<Windowed<K>> {
    // Stored as the index in this list.
    private static final List<CalendarUnit> UNITS = List.of(
            CalendarUnit.MINUTE, CalendarUnit.HOUR, CalendarUnit.DAY, CalendarUnit.MONTH, CalendarUnit.ALL_TIME);
    private static final long MILLIS_PER_SECOND = 1000;

    static <K> WindowedCodec<K> of(Codec<K> keys, Windows windows) {
        return new WindowedCodec<>(keys, "windowed<" + keys.id() + ">(" + windows.id() + ")");
    }

    @Override
    public void write(Windowed<K> windowed, ByteWriter out) {
        keys.write(windowed.key(), out);
        Window window = windowed.window();
        out.writeByte(UNITS.indexOf(window.unit()));
        if (window.unit() != CalendarUnit.ALL_TIME) {
            // Zones' offsets are whole seconds, and so are windows' starts, but for the very first.
            out.writeLong(Math.floorDiv(window.start(), MILLIS_PER_SECOND));
        }
    }

    @Override
    public Windowed<K> read(ByteReader in) {
        K key = keys.read(in);
        CalendarUnit unit = UNITS.get(in.readByte());
        long seconds = unit == CalendarUnit.ALL_TIME ? Long.MIN_VALUE : in.readLong();
        return new Windowed<>(
                key,
                new Window(
                        unit,
                        seconds < Long.MIN_VALUE / MILLIS_PER_SECOND ? Long.MIN_VALUE : seconds * MILLIS_PER_SECOND));
    }
}
