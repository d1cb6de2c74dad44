package dev.tallybird.storm.internal.topology;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.storm.internal.protocol.Board;
import dev.tallybird.storm.internal.protocol.ChunkFeeder;
import dev.tallybird.storm.internal.protocol.Flight;
import dev.tallybird.storm.internal.protocol.FlowWindow;
import dev.tallybird.storm.internal.protocol.Halt;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.Lag;
import dev.tallybird.storm.internal.protocol.OutboxLog;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.storm.internal.protocol.Share;
import java.util.Map;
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

    private final Launch launch;
    private final int flowIndex;
    private transient Task task;
    private transient SpoutOutputCollector collector;
    private transient ChunkFeeder feeder;
    private transient SpoutMetrics metrics;
    private transient int spoutIndex;
    private transient long drainTicket;
    private transient long tickedAt;

    ChunkSpout(Launch launch, int flowIndex) {
        this.launch = launch;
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
        metrics = new SpoutMetrics(context);
        task = new Task(launch, context, output);
        task.start(spec -> {
            JobSpec.Flow flow = spec.flows().get(flowIndex);
            ShardPositions shards = task.own(new ShardPositions(spec.targetsOf(flow)));
            SharedLog log = task.monitor == null ? new SharedLog() : task.monitor.spoutsOf(flowIndex).log;
            // The cluster may allow fewer tasks than were planned.
            var share = new Share(
                    spoutIndex,
                    context.getComponentTasks(context.getThisComponentId()).size());
            LogReader reader = flow.inlet() instanceof JobSpec.FromOutbox outbox
                    ? new OutboxLog(spec.destinations().get(outbox.destination()), shards)
                    : log.open(((JobSpec.FromSource) flow.inlet()).log());
            long windowBytes =
                    Math.min(MAX_WINDOW_BYTES, (long) (Runtime.getRuntime().maxMemory()
                            * HEAP_FOR_CHUNKS
                            / spec.flows().size()));
            feeder = new ChunkFeeder(
                    new Board(flow.source(), task.run, shards),
                    task.own(reader),
                    share,
                    new FlowWindow(Math.max(1, windowBytes / flow.spouts()), flow.tasks()),
                    flow.inOrder(),
                    new Reports());
        });
    }

    @Override
    public void nextTuple() {
        task.run(() -> {
            heedMonitor();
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

    /** An owner in this JVM need not wait for a survey to have its order seen. */
    private void heedMonitor() {
        long requested = task.monitor == null
                ? 0
                : task.monitor.spoutsOf(flowIndex).drainsRequested.get();
        if (requested > drainTicket) {
            drainTicket = requested;
            feeder.drain();
        }
    }

    private final class Reports implements ChunkFeeder.Listener {
        @Override
        public void send(Chunk chunk, Flight flight) {
            collector.emit(Tuples.CHUNKS, Tuples.of(chunk, flight), flight);
        }

        @Override
        public void halted(Halt halt) {
            task.halted(halt);
        }

        @Override
        public void drained() {
            if (task.monitor != null) {
                task.monitor.drained(flowIndex, spoutIndex, drainTicket);
            }
        }

        @Override
        public void surveyed(Lag lag) {
            metrics.show(lag);
        }

        @Override
        public void failed(Exception cause) {
            task.retrying(cause);
        }
    }
}
