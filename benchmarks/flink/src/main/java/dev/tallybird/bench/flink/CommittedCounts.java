package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.LatencyProbe;
import dev.tallybird.bench.workloads.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Follows the running word counts that a file sink has committed, as a reader of Flink's output would. */
final class CommittedCounts {
    private final Path folder;
    private final Set<Path> seen = new HashSet<>();
    private long markerCount;

    CommittedCounts(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    Path folder() {
        return folder;
    }

    long markerCount() throws IOException {
        for (Path file : committedFiles()) {
            if (seen.add(file)) {
                for (String row : Files.readAllLines(file)) {
                    if (row.startsWith(LatencyProbe.MARKER)) {
                        markerCount = Math.max(markerCount, count(row));
                    }
                }
            }
        }
        return markerCount;
    }

    void export(Path result) throws IOException {
        Map<String, Long> totals = new HashMap<>();
        for (Path file : committedFiles()) {
            Files.readAllLines(file)
                    .forEach(row -> totals.merge(row.substring(0, row.indexOf('\t')), count(row), Math::max));
        }
        try (var rows = new Rows(result, 0)) {
            totals.forEach((word, total) -> rows.write(Rows.of(word, total)));
        }
    }

    private static long count(String row) {
        return Long.parseLong(row.substring(row.indexOf('\t') + 1));
    }

    private List<Path> committedFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith("part-"))
                    .toList();
        }
    }
}
