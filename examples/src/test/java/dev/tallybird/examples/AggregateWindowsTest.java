package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AggregateWindowsTest {
    private static final String IN_NEW_YORK = " aggregate --key k --time t --zone America/New_York";

    @TempDir
    Path directory;

    @Test
    void localDaysOfRealWeatherMergeAcrossTheLayers() throws Exception {
        Path input = Launcher.sharedData("weather/weather.csv");
        List<String> lines = Files.readAllLines(input);
        List<String> header = List.of(lines.get(0).split(",", -1));
        var expected = new TreeMap<String, Integer>();
        lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .forEach(cells -> expected.merge(
                        cells[header.indexOf("origin")] + "\t"
                                + LocalDate.ofInstant(
                                        Instant.parse(cells[header.indexOf("time_hour")]),
                                        ZoneId.of("America/New_York")),
                        1,
                        Integer::sum));
        var launcher = new Launcher(directory);
        String query = " aggregate --key origin --time time_hour --window day --zone America/New_York --batch 1h";

        launcher.run("run" + query + " --platform batch --to 2013-03-10T15:00:00Z --input", input)
                .rows();
        launcher.run("run" + query + " --platform storm --until-idle --input", input)
                .rows();

        assertThat(launcher.run("dump" + query).rows())
                .isEqualTo(expected.entrySet().stream()
                        .map(day -> day.getKey() + "\t" + day.getValue())
                        .toList());
    }

    @Test
    void windowsFollowTheZoneAndSoDoTimesWithNoOffset() throws Exception {
        Path input = Files.writeString(
                directory.resolve("in.csv"),
                "k,t\nab,2013-11-03T05:30:00Z\nab,2013-11-03T06:30:00Z\nab,2013-11-03\nb,1969-12-31 23:00\nb,1970-01-01 00:10 UTC\n");
        var launcher = new Launcher(directory);

        assertThat(launcher.run("run" + IN_NEW_YORK + " --window hour --platform memory --input", input)
                        .rows())
                .containsExactly(
                        "ab\t2013-11-03T00:00-04:00\t1",
                        "ab\t2013-11-03T01:00-04:00\t1",
                        "ab\t2013-11-03T01:00-05:00\t1",
                        "b\t1969-12-31T19:00-05:00\t1",
                        "b\t1969-12-31T23:00-05:00\t1");
        launcher.run("run" + IN_NEW_YORK + " --window month --platform batch --input", input)
                .rows();
        assertThat(launcher.run("dump" + IN_NEW_YORK + " --window month").rows())
                .containsExactly("ab\t2013-11\t3", "b\t1969-12\t2");
        assertThat(launcher.run("dump" + IN_NEW_YORK + " --window month --prefix a --from 2013-11-01")
                        .rows())
                .containsExactly("ab\t3");
        launcher.run("dump" + IN_NEW_YORK + " --window day")
                .assertFailed(1, "another schema", "month in America/New_York");
        launcher.run("dump aggregate --key k --window day").assertFailed(2, "--window needs --time");
        launcher.run("dump aggregate --key k --time t --zone Mars").assertFailed(2, "--zone", "Mars");
    }
}
