package dev.tallybird.storm.internal.topology;

import dev.tallybird.storm.internal.protocol.Halt;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What the spout tasks of one flow share, and the signals for them, which they can check without a lock. */
final class FlowSignals {
    final AtomicLong drainsRequested = new AtomicLong();
    final SharedLog log;
    /** By spout task. The monitor guards it. */
    final long[] drainsDone;

    private final List<Queue<Halt>> badChunks;

    FlowSignals(int spouts) {
        this.log = new SharedLog(spouts);
        this.drainsDone = new long[spouts];
        this.badChunks = Stream.<Queue<Halt>>generate(ConcurrentLinkedQueue::new)
                .limit(spouts)
                .toList();
    }

    void badChunk(Halt halt) {
        badChunksOf(log.ownerOf(halt.partition().partition())).add(halt);
    }

    Queue<Halt> badChunksOf(int spout) {
        return badChunks.get(spout);
    }
}
