package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an approximate result may be: for each key, a range for each column. Exact columns have ranges of one number. */
record Bounds(Map<String, List<Range>> byKey) {
    /** Both ends are included. */
    record Range(long least, long most) {
        static Range exactly(long value) {
            return new Range(value, value);
        }

        static Range parse(String text) {
            int space = text.indexOf(' ');
            return new Range(Long.parseLong(text.substring(0, space)), Long.parseLong(text.substring(space + 1)));
        }

        boolean contains(long value) {
            return least <= value && value <= most;
        }
    }

    static Bounds read(Path file) throws IOException {
        return new Bounds(Files.readAllLines(file).stream()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(
                        columns -> columns[0],
                        columns -> Stream.of(columns).skip(1).map(Range::parse).toList())));
    }

    void write(Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        byKey.forEach((key, ranges) -> lines.add(Rows.of(
                key,
                ranges.stream().map(range -> range.least() + " " + range.most()).collect(Collectors.joining("\t")))));
        Files.write(file, lines);
    }

    /** The first thing that is wrong with a result, if anything is. */
    Optional<String> fault(List<String> rows) {
        var unseen = new HashMap<>(byKey);
        for (String row : rows) {
            String[] columns = row.split("\t", -1);
            List<Range> ranges = unseen.remove(columns[0]);
            if (ranges == null) {
                return Optional.of("an unknown or repeated key in '" + row + "'");
            }
            if (columns.length != 1 + ranges.size()
                    || !IntStream.range(0, ranges.size())
                            .allMatch(i -> ranges.get(i).contains(Long.parseLong(columns[i + 1])))) {
                return Optional.of("'" + row + "', which is outside " + ranges);
            }
        }
        return unseen.keySet().stream().findAny().map(key -> "no row for '" + key + "'");
    }
}
