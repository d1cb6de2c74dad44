package dev.tallybird.bench.micro;

import dev.tallybird.Pair;
import dev.tallybird.bench.workloads.Words;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.internal.fusion.FusedChain;
import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.fusion.SumOutlet;
import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.table.CellTable;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** The cost of fusion: a word count as a chain of operators, beside the same calls in a plain loop. */
public class ChainBenchmark extends Settings {
    private static final int WORDS_PER_LINE = 10;

    private final List<String> lines = new ArrayList<>();
    private List<Step> steps = List.of();

    @Setup
    public void plan() {
        List<String> words = words(1000);
        for (int start = 0; start < words.size(); start += WORDS_PER_LINE) {
            lines.add(String.join(" ", words.subList(start, start + WORDS_PER_LINE)));
        }
        Tail job = Producer.source(Source.<String>of(List.of()))
                .flatMap(Words::split)
                .mapToPair(word -> Pair.of(word, 1L))
                .sumByKey(Store.inMemory(WORD_COUNTS));
        steps = new Plan(job, Options.none(), Layer.BATCH).steps();
    }

    @Benchmark
    public void fused(Blackhole sink) throws IOException {
        var outlet = new SumOutlet<>(WORD_COUNTS, ROOMY, time -> 0, table -> sink.consume(table.cells()));
        try (var chain = new FusedChain(
                steps.subList(1, steps.size()), Map.of(steps.size() - 1, outlet), Lookups::ownView, true)) {
            chain.after(0).run(new ListEvents<>(lines), time -> true, true);
            outlet.flush();
        }
    }

    @Benchmark
    public CellCursor byHand() {
        var table = new CellTable<>(WORD_COUNTS, ROOMY);
        for (String line : lines) {
            for (String word : Words.split(line)) {
                table.add(word, 0, 1L);
            }
        }
        return table.cells();
    }
}
