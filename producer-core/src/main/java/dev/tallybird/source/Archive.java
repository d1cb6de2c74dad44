package dev.tallybird.source;

import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;

/** A source's events as finite inputs that can be read again. Thread-safe. */
public interface Archive<T> extends Serializable {
    /**
     * Finds the inputs that may hold events in {@code wanted}.
     *
     * @throws TallybirdException if there is nothing to read, naming what is missing
     */
    Offer offer(DateRange wanted) throws IOException;

    /**
     * An offer to a batch run whose outputs have {@code recorded} some inputs from this source. An archive whose data only grows can
     * offer those again as they were, and what has come since as new ones. The run then reads only the tail.
     */
    default Offer offer(DateRange wanted, List<Input> recorded) throws IOException {
        return offer(wanted);
    }

    /** Digests the first {@code length} units of an input, so that it is known again under any name. */
    String fingerprint(Input input, long length) throws IOException;

    /** The {@linkplain #fingerprint fingerprints} for several lengths. Override it if one pass can give them all. */
    default Map<Long, String> fingerprints(Input input, SortedSet<Long> lengths) throws IOException {
        var found = new HashMap<Long, String>();
        for (long length : lengths) {
            found.put(length, fingerprint(input, length));
        }
        return found;
    }

    /** Cuts an input into consecutive splits of about {@code targetSize} that hold each record once. */
    List<Split> split(Input input, long targetSize) throws IOException;

    Events<T> open(Split split) throws IOException;

    /**
     * What an archive can give.
     *
     * @param range the prefix of the wanted range for which the inputs are complete
     * @param inputs in a fixed order, which breaks ties between events of the same time
     */
    record Offer(DateRange range, List<Input> inputs) {}
}
