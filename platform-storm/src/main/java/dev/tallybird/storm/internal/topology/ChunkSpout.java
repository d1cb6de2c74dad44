package dev.tallybird.storm.internal.topology;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.storm.internal.protocol.ChunkFeeder;
import dev.tallybird.storm.internal.protocol.Flight;
import dev.tallybird.storm.internal.protocol.FlowWindow;
import dev.tallybird.storm.internal.protocol.Halt;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.OutboxLog;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits a source's chunks, one tuple tree each. It also ticks for the summers, since Storm's own ticks are whole seconds apart. */
@SuppressWarnings("NullAway.Init") // Storm calls open before anything else.
final class ChunkSpout extends BaseRichSpout {
    private static final double HEAP_FOR_CHUNKS = 0.05;
    private static final long MAX_WINDOW_BYTES = 128L << 20;
    private static final long BUSY_TICK_MILLIS = 10;
    private static final long IDLE_TICK_MILLIS = 1_000;

    private final String jobId;
    private final byte[] packedSpec;
    private final int flowIndex;
    private transient Task task;
    private transient SpoutOutputCollector collector;
    private transient ChunkFeeder feeder;
    private transient int spoutIndex;
    private transient long drainTicket;
    private transient long tickedAt;

    ChunkSpout(String jobId, byte[] packedSpec, int flowIndex) {
        this.jobId = jobId;
        this.packedSpec = packedSpec;
        this.flowIndex = flowIndex;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declareStream(Tuples.CHUNKS, Tuples.CHUNK_FIELDS);
        declarer.declareStream(Tuples.TICKS, new Fields());
    }

    @Override
    public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
        spoutIndex = context.getThisTaskIndex();
        tickedAt = Task.now();
        task = new Task(jobId, context);
        task.start(packedSpec, spec -> {
            JobSpec.Flow flow = spec.flows().get(flowIndex);
            ShardPositions shards = task.own(new ShardPositions(spec.targetsOf(flow)));
            SharedLog log = task.monitor().signalsOf(flowIndex).log;
            LogReader reader = flow.inlet() instanceof JobSpec.FromOutbox outbox
                    ? new OutboxLog(spec.destinations().get(outbox.destination()), shards)
                    : log.open(((JobSpec.FromSource) flow.inlet()).log());
            long windowBytes =
                    Math.min(MAX_WINDOW_BYTES, (long) (Runtime.getRuntime().maxMemory()
                            * HEAP_FOR_CHUNKS
                            / spec.flows().size()));
            feeder = new ChunkFeeder(
                    flow.source(),
                    task.own(reader),
                    partition -> log.ownerOf(partition) == spoutIndex,
                    shards,
                    new FlowWindow(Math.max(1, windowBytes / flow.spouts()), flow.tasks()),
                    flow.inOrder(),
                    new Reports());
        });
    }

    @Override
    public void nextTuple() {
        task.run(() -> {
            heedSignals();
            long now = Task.now();
            feeder.poll(now);
            if (now - tickedAt >= (feeder.hasChunksInFlight() ? BUSY_TICK_MILLIS : IDLE_TICK_MILLIS)) {
                tickedAt = now;
                collector.emit(Tuples.TICKS, new Values());
            }
        });
    }

    @Override
    public void ack(Object flight) {
        task.run(() -> feeder.ack((Flight) flight, Task.now()));
    }

    @Override
    public void fail(Object flight) {
        task.run(() -> feeder.fail((Flight) flight, Task.now()));
    }

    @Override
    public void close() {
        task.stop();
    }

    private void heedSignals() {
        FlowSignals signals = task.monitor().signalsOf(flowIndex);
        Queue<Halt> badChunks = signals.badChunksOf(spoutIndex);
        for (Halt halt = badChunks.poll(); halt != null; halt = badChunks.poll()) {
            feeder.halt(halt);
        }
        if (signals.drainsRequested.get() > drainTicket) {
            drainTicket = signals.drainsRequested.get();
            feeder.drain();
        }
    }

    private final class Reports implements ChunkFeeder.Listener {
        @Override
        public void send(Chunk chunk, Flight flight) {
            collector.emit(Tuples.CHUNKS, Tuples.of(chunk, flight.patienceMillis()), flight);
        }

        @Override
        public void halted(Halt halt) {
            task.monitor().halted(halt);
        }

        @Override
        public void drained() {
            task.monitor().drained(flowIndex, spoutIndex, drainTicket);
        }

        @Override
        public void failed(Exception cause) {
            task.monitor().retrying(cause);
        }
    }
}
