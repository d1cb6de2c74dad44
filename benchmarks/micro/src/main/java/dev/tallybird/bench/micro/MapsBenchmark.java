package dev.tallybird.bench.micro;

import dev.tallybird.bench.jobs.MapChains;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.internal.fusion.FusedChain;
import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.fusion.SumOutlet;
import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Ten cheap maps beside one that does their work. Nothing is read or parsed, and the sum's table fits in the cache. */
public class MapsBenchmark extends Settings {
    private List<Amount> amounts = List.of();

    @Setup
    public void generate() {
        amounts = numbers(1000).stream().map(key -> new Amount(key, key % 1000)).toList();
    }

    @Benchmark
    public void oneMap(Blackhole sink) throws IOException {
        run(MapChains::oneMap, sink);
    }

    @Benchmark
    public void tenMaps(Blackhole sink) throws IOException {
        run(MapChains::tenMaps, sink);
    }

    private void run(UnaryOperator<Producer<Amount>> maps, Blackhole sink) throws IOException {
        Tail job = maps.apply(Producer.source(Source.<Amount>of(List.of())))
                .sumByKey(Store.inMemory(LONG_SUMS), (amount, out) -> out.emit(amount.key(), amount.value()));
        List<Step> steps = new Plan(job, Options.none(), Layer.BATCH).steps();
        var outlet = new SumOutlet<>(LONG_SUMS, ROOMY, time -> 0, table -> sink.consume(table.cells()));
        try (var chain = new FusedChain(
                steps.subList(1, steps.size()), Map.of(steps.size() - 1, outlet), Lookups::ownView, true)) {
            chain.after(0).run(new ListEvents<>(amounts), time -> true, true);
            outlet.flush();
        }
    }
}
