package dev.tallybird.storm.internal.protocol;

import java.util.Set;

/** A job for the {@link Simulation}, whose targets are all {@link MemoryTarget}s, and what its outputs must hold. */
interface Scenario {
    JobSpec spec();

    /** Hears of each event as it is appended to the log. */
    void expect(MemoryLog.Event event);

    /** Hears that the poison is to be skipped. */
    void expectSkipped(MemoryLog.Event poison);

    /** Checks what must hold of a destination at every moment. */
    void requireSound(int destination);

    /** Whether the outputs hold all that they should, apart from what waits for some halted partitions. */
    boolean isExact(Set<String> halted);
}
