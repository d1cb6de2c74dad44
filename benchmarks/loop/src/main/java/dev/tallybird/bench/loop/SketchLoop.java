package dev.tallybird.bench.loop;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.BitwiseLinearlyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Lines;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** Workloads N and O with no engine: each of two threads keeps the library's sketch for each key, with Tallybird's parameters. */
record SketchLoop<S>(Supplier<S> empty, ObjLongConsumer<S> add, BiConsumer<S, S> merge, Function<S, String> columns) {
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final IndexMapping MAPPING = new BitwiseLinearlyInterpolatedMapping(6);

    static SketchLoop<?> of(Workload workload) {
        return switch (workload) {
            case N ->
                new SketchLoop<UltraLogLog>(
                        () -> UltraLogLog.create(12),
                        (sketch, value) -> sketch.add(HASHER.hashLongToLong(value)),
                        UltraLogLog::add,
                        sketch -> Long.toString(Math.round(sketch.getDistinctCountEstimate())));
            case O ->
                new SketchLoop<DDSketch>(
                        () -> new DDSketch(MAPPING, UnboundedSizeDenseStore::new),
                        (sketch, value) -> sketch.accept((double) value),
                        DDSketch::mergeWith,
                        sketch -> Math.round(sketch.getValueAtQuantile(0.5)) + "\t"
                                + Math.round(sketch.getValueAtQuantile(0.99)));
            default -> throw workload.unsupported();
        };
    }

    void run(Trial trial, Path output) throws Exception {
        List<Map<Long, S>> halves = LoopMain.inParallel(half -> scan(trial.input(), half));
        Map<Long, S> all = halves.get(0);
        halves.get(1).forEach((key, sketch) -> merge.accept(all.computeIfAbsent(key, absent -> empty.get()), sketch));
        try (var rows = new Rows(output, 0)) {
            all.forEach((key, sketch) -> rows.write(Rows.of(key, columns.apply(sketch))));
        }
    }

    private Map<Long, S> scan(Path input, int half) throws IOException {
        Map<Long, S> sketches = new HashMap<>();
        Function<Long, S> start = key -> empty.get();
        try (Lines lines = Lines.ofCore(input, half)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                Amount amount = Amount.parse(line);
                add.accept(sketches.computeIfAbsent(amount.key(), start), amount.value());
            }
        }
        return sketches;
    }
}
