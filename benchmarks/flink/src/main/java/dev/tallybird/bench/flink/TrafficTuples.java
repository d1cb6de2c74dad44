package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Aggregation;
import dev.tallybird.bench.workloads.Aggregations;
import dev.tallybird.bench.workloads.PageHour;
import dev.tallybird.bench.workloads.Partials;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Traffic;
import java.util.function.BiConsumer;
import org.apache.flink.api.java.tuple.Tuple3;

/** Workload C over tuples, which Flink serializes without the reflection that records need. */
final class TrafficTuples implements Aggregation<Tuple3<String, Integer, Long>, Tuple3<Long, Long, Long>> {
    @Override
    public void pairs(String line, BiConsumer<Tuple3<String, Integer, Long>, Tuple3<Long, Long, Long>> out) {
        Aggregations.TRAFFIC.pairs(line, converting(out));
    }

    @Override
    public Tuple3<Long, Long, Long> plus(Tuple3<Long, Long, Long> left, Tuple3<Long, Long, Long> right) {
        return tuple(traffic(left).plus(traffic(right)));
    }

    @Override
    public Partials<Tuple3<String, Integer, Long>, Tuple3<Long, Long, Long>> partials() {
        Partials<PageHour, Traffic> partials = Aggregations.TRAFFIC.partials();
        return new Partials<>() {
            @Override
            public void add(String line) {
                partials.add(line);
            }

            @Override
            public int size() {
                return partials.size();
            }

            @Override
            public void drain(BiConsumer<Tuple3<String, Integer, Long>, Tuple3<Long, Long, Long>> out) {
                partials.drain(converting(out));
            }
        };
    }

    @Override
    public String row(Tuple3<String, Integer, Long> key, Tuple3<Long, Long, Long> value) {
        return Rows.of(new PageHour(key.f0, key.f1, key.f2), traffic(value));
    }

    private static BiConsumer<PageHour, Traffic> converting(
            BiConsumer<Tuple3<String, Integer, Long>, Tuple3<Long, Long, Long>> out) {
        return (key, value) -> out.accept(Tuple3.of(key.path(), key.status(), key.hour()), tuple(value));
    }

    private static Tuple3<Long, Long, Long> tuple(Traffic value) {
        return Tuple3.of(value.hits(), value.bytes(), value.largest());
    }

    private static Traffic traffic(Tuple3<Long, Long, Long> value) {
        return new Traffic(value.f0, value.f1, value.f2);
    }
}
