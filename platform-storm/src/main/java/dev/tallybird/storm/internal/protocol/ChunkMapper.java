package dev.tallybird.storm.internal.protocol;

import dev.tallybird.source.Chunk;
import dev.tallybird.target.SourcePartition;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns a flow's chunks into blocks, one chunk at a time. No cell is carried from one to the next. Owned by one thread. */
public final class ChunkMapper implements Closeable {
    private final JobSpec.Flow flow;
    private final List<Destination> destinations = new ArrayList<>();
    private final List<BlockRouter> routers = new ArrayList<>();
    private final Work work;

    public ChunkMapper(JobSpec spec, JobSpec.Flow flow) throws IOException {
        this.flow = flow;
        for (JobSpec.Feed feed : flow.stage().feeds()) {
            Destination destination = spec.destinations().get(feed.destination());
            destinations.add(destination);
            routers.add(new BlockRouter(destination.target().shards()));
        }
        this.work = flow.inlet() instanceof JobSpec.FromSource source
                ? new SourceStage(spec, source, flow.stage(), routers)
                : this::relay;
    }

    /**
     * Sends a chunk's blocks. If this throws, no shard gets a last block, so none applies any of it.
     *
     * @param execution a number that no other run of any chunk has
     * @throws RecordException if a record is bad
     */
    public void map(Chunk chunk, long execution, int patienceMillis, List<String> skips, long now, Sender sender)
            throws IOException {
        var partition = new SourcePartition(flow.source(), chunk.partition());
        for (int i = 0; i < routers.size(); i++) {
            int destination = flow.stage().feeds().get(i).destination();
            int flushMillis = destinations.get(i).tuning().flushMillis();
            // With no patience the window is waiting for room, and no more would come to be gathered.
            int patience = flushMillis < 0 || patienceMillis == 0 ? patienceMillis : flushMillis;
            routers.get(i)
                    .begin(new BlockRouter.Execution(
                            execution,
                            partition,
                            chunk.from(),
                            chunk.to(),
                            patience,
                            skips,
                            block -> sender.send(destination, block)));
        }
        List<Counts> counts = work.run(chunk, skips, now);
        for (int i = 0; i < routers.size(); i++) {
            routers.get(i).finish(counts.get(i));
        }
    }

    @Override
    public void close() throws IOException {
        work.close();
    }

    /** Spreads the cells of outbox entries over their shards, still encoded. */
    private List<Counts> relay(Chunk chunk, List<String> skips, long now) {
        List<Address> addresses =
                destinations.stream().map(Destination::address).toList();
        Parcels.unpack(chunk.payload(), (address, cells) -> {
            if (!addresses.contains(address)) {
                throw address.unknownIn("the " + flow.source());
            }
            routers.get(addresses.indexOf(address)).addAll(cells);
        });
        return Collections.nCopies(routers.size(), Counts.NONE);
    }

    /** Delivers blocks to the summers of a destination. */
    public interface Sender {
        void send(int destination, Block block);
    }

    /** Gives a chunk's cells to the routers. */
    interface Work extends Closeable {
        /** Returns the counts for each feed. */
        List<Counts> run(Chunk chunk, List<String> skips, long now) throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
