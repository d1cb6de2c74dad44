package dev.tallybird.examples.demo;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.SplittableRandom;

/** Makes up three days of a web site's traffic, the same each time. */
final class SampleLog {
    private static final int LINES = 50_000;
    private static final int PAGES = 2_000;
    private static final int SECONDS = 3 * 24 * 3600;
    private static final List<String> POPULAR = List.of("/", "/pricing", "/docs", "/blog", "/download", "/about");

    private SampleLog() {}

    static Path write(Path file) throws IOException {
        var random = new SplittableRandom(1);
        OffsetDateTime start = OffsetDateTime.parse("2024-03-01T00:00:00Z");
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long line = 0; line < LINES; line++) {
                // As in a real log, lines are a little out of order and a few pages take most hits.
                OffsetDateTime time = start.plusSeconds(line * (SECONDS - 60) / LINES + random.nextInt(60));
                int rank = (int) Math.pow(PAGES, random.nextDouble()) - 1;
                String page = rank < POPULAR.size() ? POPULAR.get(rank) : "/blog/post-" + rank;
                out.write("192.0.2." + random.nextInt(1, 255) + " - - [" + PlainCount.TIME.format(time) + "] \"GET "
                        + page + " HTTP/1.1\" 200 " + random.nextInt(200, 50_000) + " \"-\" \"Mozilla/5.0\"\n");
            }
        }
        return file;
    }
}
