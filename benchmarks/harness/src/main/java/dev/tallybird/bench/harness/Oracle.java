package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Affine;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Groups;
import dev.tallybird.bench.workloads.Label;
import dev.tallybird.bench.workloads.Reads;
import dev.tallybird.bench.workloads.Request;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Touches;
import dev.tallybird.bench.workloads.Traffic;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Words;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The right answers, from one plain loop over the user functions. */
final class Oracle {
    private Oracle() {}

    static Digest digest(Workload workload, Path file) throws IOException {
        var digest = new Digest();
        try (Stream<String> lines = Files.lines(file)) {
            totals(workload, lines, file).forEach((key, total) -> digest.add(Rows.of(key, total)));
        }
        return digest;
    }

    private static Map<?, ?> totals(Workload workload, Stream<String> lines, Path file) throws IOException {
        Path table = Trial.tableOf(file);
        return switch (workload) {
            case A ->
                lines.flatMap(line -> Words.split(line).stream())
                        .collect(Collectors.groupingBy(word -> word, Collectors.counting()));
            case B -> sumBy(lines.map(Amount::parse), Amount::key);
            case C ->
                lines.map(Request::parse).collect(Collectors.toMap(Request::key, Request::traffic, Traffic::plus));
            case D ->
                lines.map(Step::parse)
                        .sorted(Comparator.comparingLong(Step::time))
                        .collect(Collectors.toMap(Step::key, step -> Affine.of(step.value()), Affine::then));
            case E -> lines.map(Label::parse).collect(Collectors.toMap(Label::key, Label::value, Long::sum));
            case F -> sumBy(lines.map(Amount::parse).map(Touches::all), Amount::key);
            case G, H, I -> join(lines, table);
            case J -> joinAsOf(lines, table);
            case K ->
                lines.map(line -> Step.parse(line).key())
                        .distinct()
                        .collect(Collectors.groupingBy(Groups::of, Collectors.counting()));
            case L -> sumBy(lines.map(Amount::parse), amount -> Groups.of(amount.key()));
            case M, N, O -> throw workload.unsupported();
            case P ->
                gather(lines, Collectors.collectingAndThen(Collectors.toSet(), set -> Rows.summary(set.size(), set)));
            case Q ->
                gather(
                        lines,
                        Collectors.collectingAndThen(Collectors.toList(), list -> Rows.summary(list.size(), list)));
            case R ->
                gather(
                        lines,
                        Collectors.collectingAndThen(
                                Collectors.groupingBy((Long value) -> value, Collectors.counting()),
                                map -> Rows.summary(map.size(), map)));
            case S -> {
                Set<Long> read = LongStream.of(Reads.keys(file)).boxed().collect(Collectors.toSet());
                yield lines.map(Step::parse)
                        .filter(step -> read.contains(step.key()))
                        .collect(Collectors.toMap(Step::key, Step::value, Long::sum));
            }
        };
    }

    private static Map<Long, String> gather(Stream<String> lines, Collector<Long, ?, String> values) {
        return lines.map(Amount::parse)
                .collect(Collectors.groupingBy(Amount::key, Collectors.mapping(Amount::value, values)));
    }

    private static Map<Long, Long> join(Stream<String> lines, Path table) throws IOException {
        Map<Long, Long> groups = Files.readAllLines(table).stream()
                .map(Amount::parse)
                .collect(Collectors.toMap(Amount::key, Amount::value));
        return sumBy(lines.map(Amount::parse), amount -> groups.getOrDefault(amount.key(), Groups.NONE));
    }

    private static Map<Long, Long> joinAsOf(Stream<String> lines, Path table) throws IOException {
        Map<Long, List<Step>> updates =
                Files.readAllLines(table).stream().map(Step::parse).collect(Collectors.groupingBy(Step::key));
        Function<Step, Long> group = event -> updates.getOrDefault(event.key(), List.of()).stream()
                .filter(update -> update.time() < event.time())
                .max(Comparator.comparingLong(Step::time))
                .map(Step::value)
                .orElse(Groups.NONE);
        return lines.map(Step::parse).collect(Collectors.toMap(group, Step::value, Long::sum));
    }

    private static Map<Long, Long> sumBy(Stream<Amount> amounts, Function<Amount, Long> key) {
        return amounts.collect(Collectors.toMap(key, Amount::value, Long::sum));
    }
}
