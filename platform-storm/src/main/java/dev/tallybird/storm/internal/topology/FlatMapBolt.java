package dev.tallybird.storm.internal.topology;

import static java.util.Objects.requireNonNull;

import dev.tallybird.RecordException;
import dev.tallybird.SumException;
import dev.tallybird.source.Chunk;
import dev.tallybird.storm.internal.protocol.Block;
import dev.tallybird.storm.internal.protocol.ChunkMapper;
import dev.tallybird.storm.internal.protocol.Halt;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Turns each chunk into blocks, and sends each block straight to the task that owns its shard. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare before anything else.
final class FlatMapBolt extends BaseRichBolt {
    private final Launch launch;
    private final int flowIndex;
    private final int[] destinations;
    private transient Task task;
    private transient OutputCollector collector;
    private transient ChunkMapper mapper;
    private transient String source;
    private transient Map<Integer, List<Integer>> summerTasks;
    private transient long nextExecution;

    FlatMapBolt(Launch launch, int flowIndex, int[] destinations) {
        this.launch = launch;
        this.flowIndex = flowIndex;
        this.destinations = destinations;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Arrays.stream(destinations)
                .forEach(destination ->
                        declarer.declareStream(Tuples.blocksFor(destination), true, Tuples.BLOCK_FIELDS));
    }

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector output) {
        collector = output;
        task = new Task(launch, context, output);
        task.start(spec -> {
            JobSpec.Flow flow = spec.flows().get(flowIndex);
            source = flow.source();
            mapper = task.own(new ChunkMapper(spec, flow));
            nextExecution = new SecureRandom().nextLong();
            summerTasks = new HashMap<>();
            for (int destination : destinations) {
                summerTasks.put(
                        destination,
                        context.getComponentTasks(Topologies.summerId(destination)).stream()
                                .sorted()
                                .toList());
            }
        });
    }

    @Override
    public void execute(Tuple tuple) {
        task.run(
                () -> {
                    try {
                        if (map(tuple)) {
                            collector.ack(tuple);
                            return;
                        }
                    } catch (IOException | UncheckedIOException e) {
                        task.retrying(e);
                    }
                    collector.fail(tuple);
                },
                () -> collector.fail(tuple));
    }

    @Override
    public void cleanup() {
        task.stop();
    }

    /** Returns false if the chunk has halted its partition. */
    private boolean map(Tuple tuple) throws IOException {
        Chunk chunk = Tuples.toChunk(tuple);
        List<String> skips = Tuples.skipsOf(tuple);
        try {
            mapper.map(
                    chunk,
                    nextExecution++,
                    Tuples.patienceOf(tuple),
                    skips,
                    Task.now(),
                    (destination, block) -> send(tuple, destination, block));
            return true;
        } catch (RecordException | SumException e) {
            var partition = new SourcePartition(source, chunk.partition());
            task.post(
                    destinations[0],
                    Halt.of(partition, chunk.from().offset(), chunk.to().offset(), e, skips));
            return false;
        }
    }

    private void send(Tuple chunk, int destination, Block block) {
        List<Integer> summers = requireNonNull(summerTasks.get(destination));
        collector.emitDirect(
                summers.get(block.shard() % summers.size()), Tuples.blocksFor(destination), chunk, Tuples.of(block));
    }
}
