package dev.tallybird.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The results file, which grows by a line as each run is checked. */
final class Results {
    private static final double CLOSE_TO_BEST = 1.5;

    private final Path file;
    private final List<Result> results = new ArrayList<>();

    Results(Path file) throws IOException {
        this.file = file;
        if (!Files.exists(file)) {
            Files.writeString(file, Result.HEADER + "\n");
        }
        List<String> lines = Files.readAllLines(file);
        if (lines.isEmpty() || !lines.get(0).equals(Result.HEADER)) {
            throw new IOException(file + " does not have the columns that this version writes");
        }
        lines.stream().skip(1).map(Result::parse).forEach(results::add);
    }

    void add(Result result) throws IOException {
        Files.writeString(file, result.line() + "\n", StandardOpenOption.APPEND);
        results.add(Result.parse(result.line()));
    }

    long count(Entry entry) {
        return results.stream().filter(result -> result.entry().equals(entry)).count();
    }

    /** Repeats go to Tallybird, the limit, the few peers that run the operators, and peers whose first run was close to the best of their role. */
    boolean deservesRepeat(Entry entry) {
        List<Series> rivals = series(entry.suite()).stream()
                .filter(series -> series.entry().races(entry) && series.role() == entry.contender().role)
                .toList();
        double best = rivals.stream().mapToDouble(Results::firstCost).min().orElse(0);
        return rivals.stream()
                .anyMatch(series -> series.entry().equals(entry)
                        && (entry.contender().isTallybird()
                                || entry.suite() == Suite.OPERATORS
                                || firstCost(series) <= CLOSE_TO_BEST * best));
    }

    /** A suite's series, by workload and size, and then best first. */
    List<Series> series(Suite suite) {
        return results.stream()
                .filter(result -> result.entry().suite() == suite)
                .collect(Collectors.groupingBy(Result::entry, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new Series(group.getKey(), group.getValue()))
                .sorted(Comparator.comparing((Series series) -> series.entry().workload())
                        .thenComparingLong(series -> series.entry().wholeEvents())
                        .thenComparingDouble(Series::cost))
                .toList();
    }

    private static double firstCost(Series series) {
        Suite suite = series.entry().suite();
        return suite.cost(suite.figure(series.runs().get(0)));
    }
}
