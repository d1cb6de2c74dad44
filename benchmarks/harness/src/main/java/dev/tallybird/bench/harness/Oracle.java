package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Affine;
import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Label;
import dev.tallybird.bench.workloads.Request;
import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Traffic;
import dev.tallybird.bench.workloads.Words;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The right answers, from one plain loop over the user functions. */
final class Oracle {
    private Oracle() {}

    static Digest digest(Workload workload, Path file) throws IOException {
        var digest = new Digest();
        try (Stream<String> lines = Files.lines(file)) {
            totals(workload, lines).forEach((key, total) -> digest.add(Rows.of(key, total)));
        }
        return digest;
    }

    private static Map<?, ?> totals(Workload workload, Stream<String> lines) {
        return switch (workload) {
            case A ->
                lines.flatMap(line -> Words.split(line).stream())
                        .collect(Collectors.groupingBy(word -> word, Collectors.counting()));
            case B -> lines.map(Amount::parse).collect(Collectors.toMap(Amount::key, Amount::value, Long::sum));
            case C ->
                lines.map(Request::parse).collect(Collectors.toMap(Request::key, Request::traffic, Traffic::plus));
            case D ->
                lines.map(Step::parse)
                        .sorted(Comparator.comparingLong(Step::time))
                        .collect(Collectors.toMap(Step::key, step -> Affine.of(step.value()), Affine::then));
            case E -> lines.map(Label::parse).collect(Collectors.toMap(Label::key, Label::value, Long::sum));
        };
    }
}
