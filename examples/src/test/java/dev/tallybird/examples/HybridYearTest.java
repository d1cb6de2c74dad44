package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Half a year on Hadoop and the whole year on Storm must read back as the year. */
class HybridYearTest {
    private static final String QUERY = " aggregate --key origin --sum pressure --time time_hour";

    @TempDir
    Path directory;

    @Test
    void generatedReadings() throws Exception {
        var random = new SplittableRandom(2);
        var table = new StringBuilder("time_hour,pressure,origin\n");
        for (String origin : List.of("north", "east", "south")) {
            for (long hour = 0; hour < 365 * 24; hour += random.nextInt(1, 6)) {
                List<String> cells = List.of(
                        "NA",
                        "",
                        "1e3",
                        BigDecimal.valueOf(random.nextInt(-999, 99_999), 2).toString());
                Instant time = Instant.parse("2013-01-01T00:00:00Z").plusSeconds(hour * 3600);
                table.append(time + "," + cells.get(random.nextInt(cells.size())) + "," + origin + "\n");
            }
        }
        assertReadsAsOneYear(Files.writeString(directory.resolve("readings.csv"), table));
    }

    @Test
    void realWeather() throws Exception {
        assertReadsAsOneYear(Launcher.sharedData("weather/weather.csv"));
    }

    private void assertReadsAsOneYear(Path input) throws Exception {
        var launcher = new Launcher(directory);
        List<String> half = plainLoop(input, "2013-07-01");
        List<String> year = plainLoop(input, "2014");
        assertThat(half).hasSize(3).doesNotContainAnyElementsOf(year);
        for (int round = 0; round < 2; round++) {
            launcher.run("run" + QUERY + " --platform batch --to 2013-07-01 --input", input)
                    .rows();
            assertThat(launcher.run("dump" + QUERY).rows()).isEqualTo(round == 0 ? half : year);
            launcher.run("run" + QUERY + " --platform storm --until-idle --input", input)
                    .rows();
            assertThat(launcher.run("dump" + QUERY).rows()).isEqualTo(year);
        }
        assertThat(launcher.run("dump" + QUERY + " --layer offline").rows()).isEqualTo(half);
        assertThat(launcher.run("run" + QUERY + " --platform memory --to 2013-07-01 --input", input)
                        .rows())
                .isEqualTo(half);
    }

    private static List<String> plainLoop(Path input, String end) throws IOException {
        List<String> lines = Files.readAllLines(input);
        List<String> header = List.of(lines.get(0).split(",", -1));
        var amounts = new TreeMap<String, List<BigDecimal>>();
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            String amount = cells[header.indexOf("pressure")];
            if (cells[header.indexOf("time_hour")].compareTo(end) < 0) {
                amounts.computeIfAbsent(cells[header.indexOf("origin")], origin -> new ArrayList<>())
                        .add(new BigDecimal(amount.matches("NA|") ? "0" : amount));
            }
        }
        var rows = new ArrayList<String>();
        amounts.forEach((origin, all) -> rows.add(origin + "\t" + all.size() + "\t"
                + all.stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .stripTrailingZeros()
                        .toPlainString()));
        return rows;
    }
}
