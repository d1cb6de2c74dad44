package dev.tallybird.storm.internal.topology;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.storm.internal.protocol.Block;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.Halt;
import dev.tallybird.storm.internal.protocol.Receipt;
import dev.tallybird.storm.internal.protocol.ShardCaches;
import dev.tallybird.storm.internal.protocol.ShardSummer;
import dev.tallybird.target.Ledger;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Commits to one destination. Of {@code n} tasks, task {@code i} owns every {@code n}th shard from the {@code i}th. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare before anything else.
final class SummerBolt extends BaseRichBolt {
    private static final double HEAP_FOR_CACHES = 0.2;

    private final Launch launch;
    private final int destinationIndex;
    private transient Task task;
    private transient OutputCollector collector;
    private transient Map<Integer, ShardSummer> summers;

    SummerBolt(Launch launch, int destinationIndex) {
        this.launch = launch;
        this.destinationIndex = destinationIndex;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector output) {
        collector = output;
        task = new Task(launch, context, output);
        task.start(spec -> {
            Destination destination = spec.destinations().get(destinationIndex);
            int shards = destination.target().shards();
            // Storm's own settings may allow fewer tasks than were planned.
            int tasks = context.getComponentTasks(context.getThisComponentId()).size();
            int[] owned = IntStream.iterate(context.getThisTaskIndex(), shard -> shard < shards, shard -> shard + tasks)
                    .toArray();
            var limits = TableLimits.sharing(
                    HEAP_FOR_CACHES,
                    shards * spec.destinations().size(),
                    destination.tuning().cacheSize() / owned.length);
            Ledger ledger = task.own(destination.target().open());
            ShardCaches caches = task.own(new ShardCaches(spec, destination));
            var reports = new Reports(task, new SummerMetrics(context, destination.kind()), destinationIndex);
            summers = new TreeMap<>();
            for (int shard : owned) {

                summers.put(shard, new ShardSummer(shard, ledger, caches.newCache(limits), reports));
            }
        });
    }

    @Override
    public void execute(Tuple tuple) {
        task.run(
                () -> {
                    if (tuple.getSourceStreamId().equals(Tuples.TICKS)) {
                        summers.values().forEach(summer -> summer.tick(Task.now()));
                    } else {
                        Block block = Tuples.toBlock(tuple);
                        requireNonNull(summers.get(block.shard()))
                                .receive(block, new TupleReceipt(collector, tuple), Task.now());
                    }
                },
                () -> collector.fail(tuple));
    }

    @Override
    public void cleanup() {
        task.stop();
    }

    private record TupleReceipt(OutputCollector collector, Tuple tuple) implements Receipt {
        @Override
        public void ack() {
            collector.ack(tuple);
        }

        @Override
        public void fail() {
            collector.fail(tuple);
        }
    }

    private record Reports(Task task, SummerMetrics metrics, int destination) implements ShardSummer.Listener {
        @Override
        public void committed(Counts counts) {
            metrics.committed(counts);
            task.audience.committed(destination, counts);
        }

        @Override
        public void badChunk(Halt halt) throws IOException {
            task.post(destination, halt);
        }

        @Override
        public void failed(Exception cause) {
            task.retrying(cause);
        }
    }
}
