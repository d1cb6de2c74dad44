package dev.tallybird.examples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.TallybirdException;
import dev.tallybird.examples.weblog.Hit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The check on the engines: a loop over the log with a reader and a parser of its own. */
final class PlainCount {
    private static final Pattern LINE = Pattern.compile("\\[([^\\[\\]]+)] \"[^ \"]*(?: ([^ \"?]+))?");

    static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss Z", Locale.ENGLISH);

    private PlainCount() {}

    static LongSummaryStatistics times(Path log) throws IOException {
        var times = new LongSummaryStatistics();
        forEachHit(log, (page, time) -> times.accept(time));
        return times;
    }

    /** Each page's hits before {@code boundary}, and from it on. */
    static Map<String, Parts> count(Path log, long boundary) throws IOException {
        var counts = new HashMap<String, Parts>();
        forEachHit(
                log,
                (page, time) ->
                        counts.merge(page, time < boundary ? new Parts(1, 0, 1) : new Parts(0, 1, 1), Parts::plus));
        return counts;
    }

    private static void forEachHit(Path log, ObjLongConsumer<String> action) throws IOException {
        try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
            long number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                if (line.isBlank()) {
                    continue;
                }
                Matcher parts = LINE.matcher(line);
                if (!parts.find()) {
                    throw new TallybirdException(log + ":" + number + ": not a line of an access log");
                }
                try {
                    long time = TIME.parse(parts.group(1), Instant::from).toEpochMilli();
                    action.accept(parts.group(2) == null ? Hit.NO_PATH : parts.group(2), time);
                } catch (DateTimeException e) {
                    throw new TallybirdException(log + ":" + number + ": '" + parts.group(1) + "' is not a time", e);
                }
            }
        }
    }
}
