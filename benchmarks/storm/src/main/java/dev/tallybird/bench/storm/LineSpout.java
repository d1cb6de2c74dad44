package dev.tallybird.bench.storm;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Stopwatch;
import java.io.Serializable;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.jspecify.annotations.Nullable;

/** Emits each line, or its one pair if given a parser. A tuple is its own id, so that it can be replayed. */
final class LineSpout extends BaseRichSpout {
    /** A stream that repeats an empty tuple once the input has ended, for bolts that hold tuples back. */
    static final String ENDED = "ended";

    private static final long NANOS_BETWEEN_SIGNALS = 5_000_000;

    private final Input input;
    private final @Nullable Aggregation<?, ?> parser;
    private long pending;
    private boolean finished;
    private long lastSignal;

    @SuppressWarnings("NullAway.Init") // Storm calls open first.
    private transient Reader lines;

    @SuppressWarnings("NullAway.Init")
    private transient SpoutOutputCollector collector;

    /** Opens one core's share of the input. */
    interface Input extends Serializable {
        Reader open(int core);
    }

    interface Reader {
        /** Returns the next line, or null after the last. */
        @Nullable
        String next();
    }

    LineSpout(Input input, @Nullable Aggregation<?, ?> parser) {
        this.input = input;
        this.parser = parser;
    }

    @Override
    public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector collector) {
        lines = input.open(context.getThisTaskIndex());
        this.collector = collector;
    }

    @Override
    public void nextTuple() {
        String line = lines.next();
        Stopwatch.event();
        if (line == null) {
            if (System.nanoTime() - lastSignal > NANOS_BETWEEN_SIGNALS) {
                lastSignal = System.nanoTime();
                collector.emit(ENDED, new Values());
            }
            if (pending == 0 && !finished) {
                finished = true;
                Outcome.spoutFinished();
            }
            return;
        }
        pending++;
        if (parser == null) {
            emit(new Values(line));
        } else {
            parser.pairs(line, (key, value) -> emit(new Values(key, value)));
        }
    }

    private void emit(Values tuple) {
        collector.emit(tuple, tuple);
    }

    @Override
    public void ack(Object id) {
        pending--;
    }

    @Override
    public void fail(Object id) {
        emit((Values) id);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(parser == null ? new Fields("line") : AckingTopology.PAIR);
        declarer.declareStream(ENDED, new Fields());
    }
}
