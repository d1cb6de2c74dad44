package dev.tallybird.storm.internal.protocol;

import dev.tallybird.internal.fusion.FusedChain;
import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.fusion.Outlet;
import dev.tallybird.internal.fusion.SinkOutlet;
import dev.tallybird.internal.fusion.SumOutlet;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.store.Store;
import dev.tallybird.target.SourcePartition;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.LongPredicate;

/** Runs a flow's operators over one chunk at a time. Nothing is carried from one chunk to the next. Owned by one thread. */
public final class ChunkMapper implements Closeable {
    private static final double HEAP_FOR_TABLES = 0.15;

    private final JobSpec.Flow flow;
    private final Log<?> log;
    private final List<Branch> branches = new ArrayList<>();
    private final FusedChain chain;

    public ChunkMapper(JobSpec spec, JobSpec.Flow flow) throws IOException {
        this.flow = flow;
        this.log = flow.log();
        int tables = spec.flows().stream()
                .mapToInt(each -> each.tasks() * each.feeds().size())
                .sum();
        var outlets = new HashMap<Integer, Outlet>();
        for (JobSpec.Feed feed : flow.feeds()) {
            JobSpec.Destination destination = spec.destinations().get(feed.destination());
            var router = new BlockRouter(destination.target().shards());
            Store<?, ?> store = destination.store();
            Outlet outlet = store == null
                    ? new SinkOutlet(router::add)
                    : new SumOutlet<>(
                            store.schema(),
                            TableLimits.sharing(HEAP_FOR_TABLES, tables, feed.cacheSize()),
                            store.schema().batcher()::numberOf,
                            table -> router.addAll(table.cells()));
            feed.steps().forEach(step -> outlets.put(step, outlet));
            branches.add(new Branch(feed.destination(), router, outlet, new BatchFrontier(store)));
        }
        this.chain = new FusedChain(flow.steps().subList(1, flow.steps().size()), outlets, Lookups::ownView, true);
    }

    /**
     * Sends a chunk's blocks. If this throws, no shard gets a last block, so none applies any of it.
     *
     * @param execution a number that no other run of any chunk has
     * @throws RecordException if a record is bad
     */
    public void map(Chunk chunk, long execution, int patienceMillis, long now, Sender sender) throws IOException {
        var partition = new SourcePartition(flow.source(), chunk.partition());
        var counter = new EventCounter(branches.size());
        for (int i = 0; i < branches.size(); i++) {
            Branch branch = branches.get(i);
            counter.coveredTo[i] = branch.frontier().coveredTo(now);
            branch.router()
                    .begin(new BlockRouter.Execution(
                            execution,
                            partition,
                            chunk.from(),
                            chunk.to(),
                            patienceMillis,
                            block -> sender.send(branch.destination(), block)));
        }
        try (Events<?> events = log.decode(chunk)) {
            chain.after(flow.steps().get(0).id()).run(events, counter, true);
            branches.forEach(branch -> branch.outlet().flush());
        } catch (IOException | RuntimeException e) {
            chain.discard();
            throw e;
        }
        for (int i = 0; i < branches.size(); i++) {
            branches.get(i)
                    .router()
                    .finish(flow.relayed() ? Counts.NONE : new Counts(counter.events, counter.late[i], 0));
        }
    }

    @Override
    public void close() throws IOException {
        try (chain) {
            for (Branch branch : branches) {
                branch.frontier().close();
            }
        }
    }

    /** Delivers blocks to the summers of a destination. */
    public interface Sender {
        void send(int destination, Block block);
    }

    private record Branch(int destination, BlockRouter router, Outlet outlet, BatchFrontier frontier) {}

    private static final class EventCounter implements LongPredicate {
        final long[] coveredTo;
        final long[] late;
        long events;

        EventCounter(int branches) {
            coveredTo = new long[branches];
            late = new long[branches];
        }

        @Override
        public boolean test(long time) {
            events++;
            for (int i = 0; i < late.length; i++) {
                if (time < coveredTo[i]) {
                    late[i]++;
                }
            }
            return true;
        }
    }
}
