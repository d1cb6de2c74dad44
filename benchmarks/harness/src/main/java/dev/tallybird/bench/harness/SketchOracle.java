package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Request;
import dev.tallybird.bench.workloads.Workload;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The exact answers to the approximate workloads, from one plain loop that keeps every value. */
final class SketchOracle {
    private final Workload workload;
    private final Map<String, Values> byKey = new HashMap<>();

    SketchOracle(Workload workload, Path file) throws IOException {
        this.workload = workload;
        try (Stream<String> lines = Files.lines(file)) {
            lines.forEach(workload == Workload.M ? this::addHit : this::addAmount);
        }
        byKey.values().forEach(values -> values.numbers().unstableSort(null));
    }

    Bounds bounds(Accuracy accuracy) {
        return new Bounds(byKey.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> columns(entry.getValue(), accuracy))));
    }

    private List<Bounds.Range> columns(Values values, Accuracy accuracy) {
        long[] sorted = values.numbers().toLongArray();
        return switch (workload) {
            case M ->
                List.of(
                        Bounds.Range.exactly(sorted.length),
                        Bounds.Range.exactly(LongStream.of(sorted).sum()),
                        accuracy.distinct(values.clients().size()),
                        accuracy.percentile(sorted, 50),
                        accuracy.percentile(sorted, 99));
            case N -> List.of(accuracy.distinct(new LongOpenHashSet(sorted).size()));
            case O -> List.of(accuracy.percentile(sorted, 50), accuracy.percentile(sorted, 99));
            default -> throw workload.unsupported();
        };
    }

    private void addHit(String line) {
        String[] fields = line.split(" ", 11);
        long day = Request.time(fields[3], 1) / (24 * Workload.HOUR);
        Values values = valuesOf(fields[6].split("\\?", -1)[0] + " " + day);
        values.clients().add(fields[0]);
        values.numbers().add(fields[9].equals("-") ? 0 : Long.parseLong(fields[9]));
    }

    private void addAmount(String line) {
        Amount amount = Amount.parse(line);
        valuesOf(Long.toString(amount.key())).numbers().add(amount.value());
    }

    private Values valuesOf(String key) {
        return byKey.computeIfAbsent(key, absent -> new Values(new LongArrayList(), new HashSet<>()));
    }

    private record Values(LongArrayList numbers, Set<String> clients) {}
}
