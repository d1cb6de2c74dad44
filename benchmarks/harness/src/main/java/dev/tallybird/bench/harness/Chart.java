package dev.tallybird.bench.harness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Draws a suite as an SVG bar chart: a panel per workload, two abreast, each on its own scale from zero. */
final class Chart {
    private static final int MARGIN = 20;
    private static final int PANEL_WIDTH = 440;
    private static final int LABEL_WIDTH = 205;
    private static final int LONGEST_BAR = 180;
    private static final int ROW = 21;

    private final StringBuilder body = new StringBuilder();

    private Chart() {}

    static String render(Suite suite, List<Series> all) {
        List<List<Series>> panels = List.copyOf(all.stream()
                .collect(Collectors.groupingBy(
                        series -> series.entry().workload(), LinkedHashMap::new, Collectors.toList()))
                .values());
        int panelHeight = ROW * (2 + panels.stream().mapToInt(List::size).max().orElse(0));
        var chart = new Chart();
        chart.text(MARGIN, 30, "font-size=\"16\" font-weight=\"600\"", suite.title);
        chart.text(
                MARGIN,
                50,
                "fill=\"#59636e\"",
                suite.unit + (suite == Suite.ONLINE ? ". Longer is better." : ". Shorter is better."));
        for (int index = 0; index < panels.size(); index++) {
            chart.panel(panels.get(index), MARGIN + index % 2 * PANEL_WIDTH, 85 + index / 2 * panelHeight);
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$s %2$s" width="%1$s" height="%2$s" role="img"
                     font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
                <title>%3$s</title>
                <rect width="100%%" height="100%%" fill="#fff"/>
                %4$s</svg>
                """.formatted(
                2 * (MARGIN + PANEL_WIDTH), 65 + (panels.size() + 1) / 2 * panelHeight, suite.title, chart.body);
    }

    private void panel(List<Series> bars, int left, int top) {
        text(
                left,
                top,
                "font-size=\"13\" font-weight=\"600\"",
                bars.get(0).entry().workload().title());
        double largest = bars.stream().mapToDouble(Series::figure).max().orElseThrow();
        int baseline = top;
        for (Series bar : bars) {
            baseline += ROW;
            int length = (int) Math.max(1, Math.round(LONGEST_BAR * bar.figure() / largest));
            String weight = bar.role() == Contender.Role.OURS ? "font-weight=\"600\"" : "";
            String colour = switch (bar.role()) {
                case OURS, OURS_OTHERWISE -> "#0b7a75";
                case PEER, ON_DISK_PEER -> "#9aa5b1";
                case LIMIT -> "#d9dee3";
            };
            text(
                    left + LABEL_WIDTH - 8,
                    baseline,
                    "text-anchor=\"end\" " + weight,
                    bar.entry().contender().title);
            body.append("<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"15\" rx=\"2\" fill=\"%s\"/>\n"
                    .formatted(left + LABEL_WIDTH, baseline - 12, length, colour));
            text(left + LABEL_WIDTH + length + 6, baseline, weight, Report.number(bar.figure()));
        }
    }

    private void text(int x, int y, String attributes, String content) {
        body.append("<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(x, y, attributes, content));
    }
}
