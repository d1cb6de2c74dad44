package dev.tallybird.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.bench.workloads.Label;
import dev.tallybird.bench.workloads.Request;
import dev.tallybird.bench.workloads.Step;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HarnessTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Workload.class)
    void aPrefixHoldsTheFirstLinesOfTheWholeInput(Workload workload) throws IOException {
        Input whole = Input.of(workload, 0.001);
        List<String> prefix = lines(whole.firstEvents(150));
        assertThat(lines(whole)).hasSizeGreaterThan(prefix.size()).startsWith(prefix.toArray(String[]::new));
    }

    @Test
    void stepsHaveDistinctTimesAndAreOutOfOrder() throws IOException {
        List<Long> times = lines(Input.of(Workload.D, 0.001)).stream()
                .map(line -> Step.parse(line).time())
                .toList();
        assertThat(times)
                .doesNotHaveDuplicates()
                .isNotEqualTo(times.stream().sorted().toList());
        assertThat(times).allMatch(time -> time >= Workload.START && time < Workload.START + Workload.DURATION);
    }

    @Test
    void labelsAreLongAndOneHoldsHalfTheEvents() throws IOException {
        List<String> keys = lines(Input.of(Workload.E, 0.0004)).stream()
                .map(line -> Label.parse(line).key())
                .toList();
        assertThat(keys)
                .allSatisfy(key -> assertThat(key.getBytes(UTF_8).length)
                        .isBetween(60, 200)
                        .isGreaterThan(key.length()));
        assertThat(keys.stream()
                        .distinct()
                        .mapToInt(key -> Collections.frequency(keys, key))
                        .max()
                        .orElseThrow())
                .isBetween(900, 1100);
    }

    @Test
    void requestsAreParsed() {
        assertThat(
                        Request.parse(
                                "198.51.100.7 - - [02/Mar/2024:13:04:05 +0000] \"GET /a/b.html HTTP/1.1\" 404 512 \"-\" \"curl\""))
                .isEqualTo(new Request(Instant.parse("2024-03-02T13:04:05Z").toEpochMilli(), "/a/b.html", 404, 512));
    }

    @Test
    void theOracleComposesInTimeOrder() throws IOException {
        // Value 1 is 3x + 2 and value 2 is 5x + 5.
        Path input = Files.writeString(folder.resolve("steps"), "20 7 2\n10 7 1\n");
        assertThat(Oracle.digest(Workload.D, input).toString())
                .isEqualTo(digest("7\t15\t15"))
                .isNotEqualTo(digest("7\t15\t17"));
    }

    @Test
    void boundsAllowSketchErrorsAndNothingElse() throws IOException {
        String hit = "10.0.0.%d - - [01/Jan/1970:10:00:00 +0000] \"GET %s HTTP/1.1\" 200 %s \"-\" \"curl\"";
        Path input = Files.write(
                folder.resolve("log"),
                List.of(hit.formatted(1, "/a?b", "1000"), hit.formatted(2, "/a", "-"), hit.formatted(1, "/a", "5000")));
        Path file = folder.resolve("bounds");
        new SketchOracle(Workload.M, input).bounds(Accuracy.TALLYBIRD).write(file);
        Bounds bounds = Bounds.read(file);

        String good = "/a 0\t3\t6000\t2\t1010\t4950";
        assertThat(bounds.fault(List.of(good))).isEmpty();
        assertThat(List.of(
                        List.<String>of(),
                        List.of(good, good),
                        List.of("/a 0\t3\t6000\t2\t1010"),
                        List.of("/a 0\t3\t6001\t2\t1000\t5000"),
                        List.of("/a 0\t3\t6000\t3\t1000\t5000"),
                        List.of("/a 0\t3\t6000\t2\t1011\t5000")))
                .allSatisfy(rows -> assertThat(bounds.fault(rows)).isPresent());
    }

    @Test
    void aDigestIgnoresOnlyOrder() {
        assertThat(digest("a\t1", "b\t2"))
                .isEqualTo(digest("b\t2", "a\t1"))
                .isNotIn(digest("a\t2", "b\t1"), digest("a\t1"), digest("a\t1", "b\t2", "b\t2"));
    }

    @Test
    void onlyClosePeersAreRepeatedAndTheReportComparesMedians() throws IOException {
        Path file = folder.resolve("results.tsv");
        var results = new Results(file);
        for (double seconds : new double[] {2, 9, 4}) {
            results.add(batch(Contender.TALLYBIRD_BATCH, seconds));
        }
        results.add(batch(Contender.HADOOP_IN_MAPPER, 10));
        results.add(batch(Contender.SPARK_RDD, 14));
        results.add(batch(Contender.FLINK_BATCH, 16));

        var reopened = new Results(file);
        assertThat(List.of(Contender.values()))
                .filteredOn(
                        contender -> reopened.deservesRepeat(batch(contender, 0).entry()))
                .containsExactly(Contender.TALLYBIRD_BATCH, Contender.HADOOP_IN_MAPPER, Contender.SPARK_RDD);
        assertThat(Files.readString(Report.write(reopened, folder)))
                .contains(
                        "**Tallybird** | 1,000 | 4.00 | 2.00–9.00 |  | 300 | 3 |",
                        "Spark RDD | 1,000 | 14.0 |  | 3.50x | 300 | 1 |");
    }

    private static Result batch(Contender contender, double seconds) {
        return new Result(new Entry(Suite.BATCH, Workload.A, 1000, contender, 1000), seconds, 1, 300, 0, 0);
    }

    private static String digest(String... rows) {
        var digest = new Digest();
        List.of(rows).forEach(digest::add);
        return digest.toString();
    }

    private List<String> lines(Input input) throws IOException {
        return Files.readAllLines(new Inputs(folder).file(input));
    }
}
