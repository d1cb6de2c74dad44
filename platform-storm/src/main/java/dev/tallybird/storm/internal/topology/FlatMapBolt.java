package dev.tallybird.storm.internal.topology;

import static java.util.Objects.requireNonNull;

import dev.tallybird.RecordException;
import dev.tallybird.SumException;
import dev.tallybird.TallybirdException;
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
    private final String jobId;
    private final byte[] packedSpec;
    private final int flowIndex;
    private final int[] destinations;
    private transient Task task;
    private transient OutputCollector collector;
    private transient ChunkMapper mapper;
    private transient String source;
    private transient Map<Integer, List<Integer>> summerTasks;
    private transient long nextExecution;

    FlatMapBolt(String jobId, byte[] packedSpec, int flowIndex, int[] destinations) {
        this.jobId = jobId;
        this.packedSpec = packedSpec;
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
        task = new Task(jobId, context);
        task.start(packedSpec, spec -> {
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
        task.run(() -> {
            Chunk chunk = Tuples.toChunk(tuple);
            try {
                mapper.map(
                        chunk,
                        nextExecution++,
                        Tuples.patienceOf(tuple),
                        Task.now(),
                        (destination, block) -> send(tuple, destination, block));
                collector.ack(tuple);
            } catch (RecordException | SumException e) {
                var halt = new Halt(
                        new SourcePartition(source, chunk.partition()),
                        chunk.from().offset(),
                        TallybirdException.describe(e));
                task.monitor().signalsOf(flowIndex).badChunk(halt);
                collector.reportError(e);
                collector.fail(tuple);
            } catch (IOException | UncheckedIOException e) {
                task.monitor().retrying(e);
                collector.fail(tuple);
            }
        });
    }

    @Override
    public void cleanup() {
        task.stop();
    }

    private void send(Tuple chunk, int destination, Block block) {
        List<Integer> summers = requireNonNull(summerTasks.get(destination));
        collector.emitDirect(
                summers.get(block.shard() % summers.size()), Tuples.blocksFor(destination), chunk, Tuples.of(block));
    }
}
