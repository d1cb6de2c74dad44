package dev.tallybird.bench.loop;

import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Span;
import dev.tallybird.bench.workloads.Steps;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;

/** Two threads each sum half of the file, then each writes half of the keys. */
public final class LoopMain {
    private LoopMain() {}

    public static void main(String[] arguments) {
        Trial.launch(arguments, trial -> {
            switch (trial.variant()) {
                case "loop" ->
                    trial.repeat(trial.result(), output -> {
                        if (trial.workload() == Workload.D) {
                            compose(trial, output);
                        } else {
                            sum(trial, output);
                        }
                    });
                case "library" ->
                    trial.repeat(
                            trial.result(),
                            output -> SketchLoop.of(trial.workload()).run(trial, output));
                case "get" -> BareReads.run(trial);
                default -> throw trial.unknownVariant();
            }
        });
    }

    private static void sum(Trial trial, Path output) throws Exception {
        List<Span> spans = Span.perCore(trial.input());
        List<FlatTable> tables = inParallel(half -> SumScan.scan(trial.workload(), trial.input(), spans.get(half)));
        inParallel(half -> {
            try (var out = new RowBuffer(output, half)) {
                tables.get(0).writeUnion(tables.get(1), half, out);
                return half;
            }
        });
    }

    private static void compose(Trial trial, Path output) throws Exception {
        List<Span> spans = Span.perCore(trial.input());
        List<Long2ObjectOpenHashMap<Steps>> halves = inParallel(half -> gather(trial.input(), spans.get(half)));
        inParallel(half -> {
            try (var out = new Rows(output, half)) {
                halves.get(half).forEach((key, own) -> {
                    Steps other = halves.get(1 - half).get(key.longValue());
                    if (other == null) {
                        out.write(Rows.of(key, own.compose()));
                    } else if ((key & 1) == half) {
                        out.write(Rows.of(key, own.merge(other).compose()));
                    }
                });
                return half;
            }
        });
    }

    private static Long2ObjectOpenHashMap<Steps> gather(Path file, Span span) throws IOException {
        var steps = new Long2ObjectOpenHashMap<Steps>();
        try (var cursor = new Cursor(file, span)) {
            while (cursor.hasLine()) {
                long time = cursor.number();
                long key = cursor.number();
                steps.computeIfAbsent(key, (long absent) -> new Steps()).add(time, cursor.number());
            }
        }
        return steps;
    }

    interface Half<T> {
        T run(int half) throws Exception;
    }

    static <T> List<T> inParallel(Half<T> work) throws Exception {
        var second = new FutureTask<>(() -> work.run(1));
        new Thread(second).start();
        return List.of(work.run(0), second.get());
    }
}
