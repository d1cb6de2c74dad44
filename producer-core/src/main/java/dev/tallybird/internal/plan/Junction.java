package dev.tallybird.internal.plan;

import dev.tallybird.store.Store;
import java.io.Serializable;
import java.util.List;

/**
 * A store whose running totals the job itself reads, as changes or in joins. Its deltas and those joins' pairs meet by key, and the
 * operators that follow run where they meet.
 *
 * @param ports the steps that sum into the store or join against it; a record names its step by its index here
 * @param entries the ports that have steps after them
 * @param loops the joins whose results are summed into the store again
 * @param listsRecords whether each record must arrive by itself. If not there is one port, and deltas are added up by the grain
 */
public record Junction(
        Store<?, ?> store, List<Step> ports, List<Step> entries, List<Step> loops, boolean listsRecords, Grain grain)
        implements Serializable {}
