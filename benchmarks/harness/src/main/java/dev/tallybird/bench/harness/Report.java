package dev.tallybird.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Renders the results as Markdown tables, with a chart for each comparison of speed. */
final class Report {
    private final StringBuilder text = new StringBuilder("# Benchmark results\n\n");

    private Report() {}

    static Path write(Results results, Path folder) throws IOException {
        var report = new Report();
        report.text.append(machine());
        for (Suite suite : Suite.values()) {
            List<Series> series = results.series(suite);
            if (series.isEmpty()) {
                continue;
            }
            report.text.append("\n## " + suite.title + "\n\n" + suite.unit + ".\n");
            if (EnumSet.of(Suite.BATCH, Suite.WARM, Suite.ONLINE).contains(suite)) {
                Files.writeString(folder.resolve(suite.id() + ".svg"), Chart.render(suite, series));
                report.text.append("\n![" + suite.title + "](" + suite.id() + ".svg)\n");
            }
            report.table(suite, series);
        }
        return Files.writeString(folder.resolve("report.md"), report.text);
    }

    /** About three significant digits. */
    static String number(double value) {
        return String.format(Locale.ROOT, value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value);
    }

    private static String machine() throws IOException {
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return "%s, %d cores, Java %s, `%s %s`. Figures are medians. A ratio above 1 means that Tallybird is that many times faster.\n"
                .formatted(
                        processor,
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("java.version"),
                        String.join(" ", Launcher.HEAP),
                        String.join(" ", Launcher.FLAGS));
    }

    private void table(Suite suite, List<Series> all) {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column(
                "Events",
                series -> String.format(
                        Locale.ROOT,
                        "%s%,d",
                        series.entry().events() < series.entry().wholeEvents() ? "first " : "",
                        series.entry().events())));
        columns.add(new Column("Median", series -> number(series.figure())));
        columns.add(new Column(
                "Range",
                series -> series.runs().size() == 1
                        ? ""
                        : number(series.range().getMin()) + "–"
                                + number(series.range().getMax())));
        columns.add(new Column(
                suite.measuresGrowth() ? "Growth" : "Ratio",
                series -> baseline(series, all)
                        .map(base -> number(series.cost() / base.cost()) + "x")
                        .orElse("")));
        switch (suite) {
            case ONLINE, KAFKA ->
                columns.add(new Column("Whole process, s", series -> number(series.median(Result::processSeconds))));
            case LATENCY -> columns.add(new Column("p50, ms", series -> number(series.median(Result::medianMillis))));
            case SCALE, OPERATORS, WEBLOG ->
                columns.add(new Column("Job alone, s", series -> number(series.median(Result::jobSeconds))));
            case BATCH, SMALL, WARM, STARTUP, LOOKUP, SKETCHES, COLLECTIONS, REDIS, READS -> {}
        }
        columns.add(new Column("Peak MB", series -> number(series.median(Result::peakMegabytes))));
        columns.add(new Column("Runs", series -> Integer.toString(series.runs().size())));

        row("\n| Workload | Contender", columns.stream().map(Column::title));
        row("| --- | ---", columns.stream().map(column -> "---:"));
        String previous = "";
        for (Series series : all) {
            String workload = series.entry().workload().title();
            String emphasis = series.role() == Contender.Role.OURS ? "**" : "";
            row(
                    "| " + (workload.equals(previous) ? "" : workload) + " | " + emphasis
                            + series.entry().contender().title + emphasis,
                    columns.stream().map(column -> column.cell().apply(series)));
            previous = workload;
        }
    }

    /** What a series is divided by: Tallybird in the same race or, for growth, itself on a tenth of the input. */
    private static Optional<Series> baseline(Series series, List<Series> all) {
        Entry entry = series.entry();
        Predicate<Entry> isBaseline = other -> switch (entry.suite()) {
            case SCALE, COLLECTIONS ->
                other.workload() == entry.workload()
                        && other.contender() == entry.contender()
                        && other.events() * 10 == entry.events();
            case STARTUP ->
                entry.contender() == Contender.STORM_EMPTY && other.contender() == Contender.TALLYBIRD_STORM;
            case BATCH, SMALL, WARM, ONLINE, LATENCY, OPERATORS, LOOKUP, WEBLOG, SKETCHES, KAFKA, REDIS, READS ->
                other.races(entry) && !other.equals(entry) && other.contender().role == Contender.Role.OURS;
        };
        return all.stream().filter(other -> isBaseline.test(other.entry())).findFirst();
    }

    private void row(String start, Stream<String> cells) {
        text.append(cells.collect(Collectors.joining(" | ", start + " | ", " |\n")));
    }

    private record Column(String title, Function<Series, String> cell) {}
}
