package dev.tallybird.storm.internal.protocol;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.producer.Operation;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.storm.internal.protocol.MemoryLog.Event;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.util.List;

/** Joins the names of events by key, and lists them in a sink. Any loss, repeat or reordering shows in the output. */
final class NameJob {
    static final String SOURCE = "source";
    static final int STORE = 0;
    static final int SINK = 1;

    private static final StoreSchema<String, String> SCHEMA =
            StoreSchema.of("names", Codecs.string(), Monoids.concatenation(), Batcher.single());

    private NameJob() {}

    static SourcePartition partition(String name) {
        return new SourcePartition(SOURCE, name);
    }

    static ShardCache summingCache(int keys) {
        return ShardCache.summing(SCHEMA, TableLimits.sharing(0.01, 1, keys));
    }

    static ChunkMapper mapper(MemoryLog log, List<MemoryTarget> targets, int cacheSize) throws IOException {
        JobSpec spec = spec(log, targets, cacheSize);
        return new ChunkMapper(spec, spec.flows().get(0));
    }

    static JobSpec spec(MemoryLog log, List<MemoryTarget> targets, int cacheSize) {
        Store<String, String> store = Store.inMemory(SCHEMA);
        var sum = new Operation.Sum<Event, String, String>(store, (event, out) -> out.emit(event.key(), event.name()));
        var stage = new JobSpec.Stage(
                List.of(
                        new Step(1, "sum", sum, List.of(0)),
                        new Step(2, "write", new Operation.Write<>(new NameSink()), List.of(0))),
                List.of(new JobSpec.Feed(STORE, List.of(1), cacheSize), new JobSpec.Feed(SINK, List.of(2), 0)));
        var flow = new JobSpec.Flow(
                SOURCE,
                new JobSpec.FromSource(new Step(0, "source", new Operation.Read<>(log), List.of())),
                stage,
                1,
                1,
                false);
        var tuning = new Destination.Tuning(1, cacheSize, -1);
        List<Destination> destinations = List.of(
                new Destination(
                        Destination.Kind.STORE,
                        "store",
                        new Address("store", "sums"),
                        targets.get(STORE),
                        store,
                        null,
                        JobSpec.Stage.NONE,
                        tuning),
                new Destination(
                        Destination.Kind.SINK,
                        "sink",
                        new Address("sink", "records"),
                        targets.get(SINK),
                        null,
                        null,
                        JobSpec.Stage.NONE,
                        tuning));
        return new JobSpec(List.of(flow), destinations);
    }

    private record NameSink() implements Sink<Event> {
        @Override
        public String describe() {
            return "names";
        }

        @Override
        public void encode(Event event, long time, ByteWriter out) {
            out.writeBytes(Codecs.string().encode(event.name()));
        }
    }
}
