package dev.tallybird.examples;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.examples.weblog.Hit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The weblog job through the launcher, against a loop with a parser of its own. */
class WeblogTest {
    private static final Pattern LINE = Pattern.compile("(\\S+) .*? \\[(.*?)] \"\\S+ ([^ ?]+).*?\" \\d+ (\\S+).*");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss Z", Locale.ENGLISH);

    @TempDir
    Path directory;

    @Test
    void aRealLogGivesOneDumpFromEveryPlatformAndSplit() throws Exception {
        Path log = Launcher.sharedData("weblog/apache_logs");
        var launcher = new Launcher(directory);
        List<String> dump =
                launcher.run("run weblog --platform memory --input", log).rows();
        assertWithinBounds(dump, Files.readAllLines(log));

        launcher.run("run weblog --platform storm --until-idle --input", log).rows();
        assertThat(launcher.run("dump weblog").rows()).isEqualTo(dump);
        for (String end : List.of("2015-05-17T15:00:00Z", "2015-05-19", "2015-05-19T23:00:00Z", "2015-06-01")) {
            launcher.run("run weblog --platform batch --to " + end + " --input", log)
                    .rows();
            assertThat(launcher.run("dump weblog").rows())
                    .as("with batch up to " + end)
                    .isEqualTo(dump);
        }
        assertThat(launcher.run("dump weblog --layer offline").rows()).isEqualTo(dump);
    }

    @Test
    void getAndDumpChooseWindowsRangesPrefixesAndTheTop() throws Exception {
        Path log = Files.writeString(directory.resolve("access.log"), """
                a - - [01/Mar/2024:00:30:00 +0100] "GET /docs?q=1 HTTP/1.1" 200 100 "-" "x"
                a - - [01/Mar/2024:10:00:00 +0000] "GET /docs HTTP/1.1" 304 - "-" "x"
                b - al [01/Mar/2024:11:00:00 +0000] "GET /docs HTTP/1.1" 200 300
                b - - [02/Mar/2024:11:00:00 +0000] "GET /docs/a\\"b HTTP/1.1" 404 900 "-" "cut sho
                c - - [02/Mar/2024:12:00:00 +0000] "-" 408 -
                """);
        var launcher = new Launcher(directory);
        launcher.run("run weblog --platform batch --input", log).rows();

        assertThat(launcher.run("get weblog /docs").rows())
                .containsExactly("/docs\t2024-02-29\t1\t100\t1\t100\t100", "/docs\t2024-03-01\t2\t300\t2\t0\t300");
        assertThat(launcher.run("get weblog /docs 2024-02-29 -\t2024-03-02").rows())
                .containsExactly("/docs\t2024-02-29\t1\t100\t1\t100\t100", "-\t2024-03-02\t1\t0\t1\t0\t0");
        assertThat(launcher.run("get weblog /docs --from 2024-02-01 --to 2024-04-01")
                        .rows())
                .containsExactly("/docs\t3\t400\t2\t100\t300");
        assertThat(launcher.run("dump weblog --last-days 1000000 --top 1").rows())
                .containsExactly("/docs\t3\t400\t2\t100\t300");
        assertThat(launcher.run("dump weblog --prefix /do --from 2024-03-01 --per day --top 5 --by 4")
                        .rows())
                .map(row -> row.substring(0, row.indexOf('\t') + 11))
                .containsExactly("/docs/a\\\\\"b\t2024-03-02", "/docs\t2024-03-01");
        launcher.run("get weblog /docs 2024-03-05").assertFailed(1, "no key '/docs\t2024-03-05'");
        launcher.run("get weblog /docs --from 2024-03-01T10:00:00Z").assertFailed(1, "whole day");
        launcher.run("dump weblog --per hour").assertFailed(2, "no windows by hour");
        launcher.run("dump wordcount --last-days 3").assertFailed(2, "no windows of time");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hello",
                "a - - [31/Feb/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1",
                "a - - [01/Xyz/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1",
                "a - - [01/Mar/2024:24:00:00 +0000] \"GET / HTTP/1.1\" 200 1",
                "a - - [01/Mar/2024:10:00:00 +0000] \"GET / HTTP/1.1",
                "a - - [01/Mar/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200",
                "a - - [01/Mar/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 1.5",
                "a - - [01/Mar/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 99999999999999999999"
            })
    void aDamagedLineIsRefused(String line) {
        assertThatThrownBy(() -> Hit.parse(line)).isInstanceOf(TallybirdException.class);
    }

    private static void assertWithinBounds(List<String> dump, List<String> log) {
        var lines = new TreeMap<String, List<Matcher>>();
        for (String line : log) {
            Matcher parts = LINE.matcher(line);
            assertThat(parts.matches()).as(line).isTrue();
            LocalDate day = OffsetDateTime.parse(parts.group(2), TIME)
                    .withOffsetSameInstant(ZoneOffset.UTC)
                    .toLocalDate();
            lines.computeIfAbsent(parts.group(3).replace("\\", "\\\\") + "\t" + day, key -> new ArrayList<>())
                    .add(parts);
        }
        assertThat(dump).hasSameSizeAs(lines.keySet());
        for (String row : dump) {
            String[] fields = row.split("\t", -1);
            List<Matcher> hits = requireNonNull(lines.get(fields[0] + "\t" + fields[1]), row);
            long[] sizes = hits.stream()
                    .mapToLong(hit -> Long.parseLong(hit.group(4).replace("-", "0")))
                    .sorted()
                    .toArray();
            long clients = hits.stream().map(hit -> hit.group(1)).distinct().count();
            assertThat(List.of(fields[2], fields[3]))
                    .as(row)
                    .containsExactly(
                            "" + sizes.length, "" + Arrays.stream(sizes).sum());
            assertClose(fields[4], clients, 0.04, row);
            assertClose(fields[5], sizes[(sizes.length + 1) / 2 - 1], 0.01, row);
            assertClose(fields[6], sizes[(99 * sizes.length + 99) / 100 - 1], 0.01, row);
        }
    }

    private static void assertClose(String field, long exact, double error, String row) {
        assertThat(Double.parseDouble(field)).as(row).isBetween(exact * (1 - error), exact * (1 + error));
    }
}
