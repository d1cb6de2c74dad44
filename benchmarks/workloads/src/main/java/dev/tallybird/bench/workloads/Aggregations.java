package dev.tallybird.bench.workloads;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;

/** The commutative workloads. */
public final class Aggregations {
    public static final Aggregation<String, Long> WORDS = new WordCounts();
    public static final Aggregation<Long, Long> AMOUNTS = new AmountSums();
    public static final Aggregation<PageHour, Traffic> TRAFFIC = new TrafficSums();
    public static final Aggregation<String, Long> LABELS = new LabelSums();

    private Aggregations() {}

    public static Aggregation<?, ?> of(Workload workload) {
        return switch (workload) {
            case A -> WORDS;
            case B -> AMOUNTS;
            case C -> TRAFFIC;
            case E -> LABELS;
            default -> throw workload.unsupported();
        };
    }

    private abstract static class StringSums implements Aggregation<String, Long> {
        abstract void read(String line, ObjLongConsumer<String> out);

        @Override
        public void pairs(String line, BiConsumer<String, Long> out) {
            read(line, out::accept);
        }

        @Override
        public Long plus(Long left, Long right) {
            return left + right;
        }

        @Override
        public Partials<String, Long> partials() {
            Map<String, long[]> sums = new HashMap<>();
            ObjLongConsumer<String> adder =
                    (key, value) -> sums.computeIfAbsent(key, absent -> new long[1])[0] += value;
            return new Partials<>() {
                @Override
                public void add(String line) {
                    read(line, adder);
                }

                @Override
                public int size() {
                    return sums.size();
                }

                @Override
                public void drain(BiConsumer<String, Long> out) {
                    sums.forEach((key, sum) -> out.accept(key, sum[0]));
                    sums.clear();
                }
            };
        }
    }

    private static final class WordCounts extends StringSums {
        @Override
        void read(String line, ObjLongConsumer<String> out) {
            for (String word : Words.split(line)) {
                out.accept(word, 1);
            }
        }
    }

    private static final class LabelSums extends StringSums {
        @Override
        void read(String line, ObjLongConsumer<String> out) {
            Label label = Label.parse(line);
            out.accept(label.key(), label.value());
        }
    }

    private static final class AmountSums implements Aggregation<Long, Long> {
        @Override
        public void pairs(String line, BiConsumer<Long, Long> out) {
            Amount amount = Amount.parse(line);
            out.accept(amount.key(), amount.value());
        }

        @Override
        public Long plus(Long left, Long right) {
            return left + right;
        }

        @Override
        public Partials<Long, Long> partials() {
            var sums = new Long2LongOpenHashMap();
            return new Partials<>() {
                @Override
                public void add(String line) {
                    Amount amount = Amount.parse(line);
                    sums.addTo(amount.key(), amount.value());
                }

                @Override
                public int size() {
                    return sums.size();
                }

                @Override
                public void drain(BiConsumer<Long, Long> out) {
                    sums.long2LongEntrySet().fastForEach(sum -> out.accept(sum.getLongKey(), sum.getLongValue()));
                    sums.clear();
                }
            };
        }
    }

    private static final class TrafficSums implements Aggregation<PageHour, Traffic> {
        @Override
        public void pairs(String line, BiConsumer<PageHour, Traffic> out) {
            Request request = Request.parse(line);
            out.accept(request.key(), request.traffic());
        }

        @Override
        public Traffic plus(Traffic left, Traffic right) {
            return left.plus(right);
        }

        @Override
        public Partials<PageHour, Traffic> partials() {
            Map<PageHour, long[]> sums = new HashMap<>();
            return new Partials<>() {
                @Override
                public void add(String line) {
                    Request request = Request.parse(line);
                    long[] sum = sums.computeIfAbsent(request.key(), absent -> new long[3]);
                    sum[0]++;
                    sum[1] += request.bytes();
                    sum[2] = Math.max(sum[2], request.bytes());
                }

                @Override
                public int size() {
                    return sums.size();
                }

                @Override
                public void drain(BiConsumer<PageHour, Traffic> out) {
                    sums.forEach((key, sum) -> out.accept(key, new Traffic(sum[0], sum[1], sum[2])));
                    sums.clear();
                }
            };
        }
    }
}
