package dev.tallybird.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.function.Fn;
import dev.tallybird.sink.Sink;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.PartWriter;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextSinkTest {
    private static final Fn<String, String> AS_IT_IS = line -> line;

    @TempDir
    Path directory;

    @Test
    void sinksOfOneDirectoryAndFunctionAreEqual() {
        assertThat(sink()).isEqualTo(TextFiles.sink(directory.resolve("x/.."), Batcher.hours(1), AS_IT_IS));
        assertThat(sink()).isNotEqualTo(TextFiles.sink(directory.resolve("x"), Batcher.hours(1), AS_IT_IS));
    }

    @Test
    void aRecordMustBeOneLine() {
        for (String record : List.of("a\nb", "a\r")) {
            assertThatThrownBy(() -> sink().encode(record, 0, new ByteWriter())).hasMessageContaining("line break");
        }
    }

    @Test
    void onlyPublishedPartsAreSeen() throws IOException {
        assertThat(batch().newest()).isEmpty();
        stage("r", "b", "one", "two");
        stage("r", "a", "three");
        stage("r", "retry", "three");
        assertThatThrownBy(this::lines).hasMessageContaining("holds no files");

        publish(1, "r", false, "b", "a");
        batch().cleanUp("r");
        assertThat(lines()).containsExactly("one", "two", "three");
        assertThat(batch().newest()).contains(new BatchTarget.Published(1, progress(1)));
        assertThat(directory.toFile().list()).containsExactly("run-000001");

        publish(2, "s", false);
        assertThat(lines()).hasSize(3);
        assertThat(batch().newest()).contains(new BatchTarget.Published(2, progress(2)));
    }

    @Test
    void aPublicationRemovesWhatKilledRunsStaged() throws IOException {
        stage("killed", "part", "lost");
        stage("r", "part", "kept");
        publish(1, "r", false, "part");
        assertThat(directory.toFile().list()).containsExactly("run-000001");

        stage("running", "part", "later");
        batch().cleanUp("r");
        publish(2, "running", false, "part");
        assertThat(lines()).containsExactly("kept", "later");
    }

    @Test
    void oneOfManyRacersWins() throws IOException {
        for (int racer = 0; racer < 8; racer++) {
            stage("r" + racer, "part", "r" + racer);
        }
        List<String> winners = IntStream.range(0, 8)
                .parallel()
                .mapToObj(racer -> "r" + racer)
                .filter(this::wins)
                .toList();
        assertThat(winners).hasSize(1).isEqualTo(lines());
    }

    @Test
    void replacedRunsGoEvenAfterACrash() throws IOException {
        stage("r", "part", "old");
        publish(1, "r", false, "part");
        stage("s", "part", "new");
        publish(2, "s", true, "part");
        assertThat(lines()).containsExactly("new");

        stage("slow", "part", "stale");
        assertThat(wins("slow")).isFalse();

        Files.writeString(Files.createDirectory(directory.resolve("run-000001")).resolve("part-00000.txt"), "old\n");
        batch().cleanUp("t");
        assertThat(lines()).containsExactly("new");
    }

    @Test
    void storedStateIsChecked() throws IOException {
        publish(1, "r", false);
        Path file = directory.resolve("run-000001/_progress");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 1]++;
        Files.write(file, bytes);
        assertThatThrownBy(batch()::newest).hasMessageContaining("is damaged");
        bytes[0] = 9;
        Files.write(file, bytes);
        assertThatThrownBy(batch()::newest).hasMessageContaining("has format version 9");
    }

    @Test
    void ledgersShareOneTokenAndATornWriteIsRedone() throws IOException {
        long token;
        try (Ledger first = ledger();
                Ledger second = ledger()) {
            token = first.commit(0, 0, Committer.at(1), Committer.cells(sink(), "one"))
                    .orElseThrow();
            assertThat(second.commit(0, 0, Committer.at(9), Committer.cells(sink(), "stale")))
                    .isEmpty();
            token = second.commit(0, token, Committer.at(3), Committer.cells(sink(), "two", "three"))
                    .orElseThrow();
        }
        Files.writeString(directory.resolve("live.txt"), "one\ntw");
        try (Ledger ledger = ledger()) {
            assertThat(ledger.checkpoint(0)).isEqualTo(new Ledger.Checkpoint(token, Committer.at(3)));
        }
        assertThat(lines()).containsExactly("one", "two", "three");

        Files.writeString(directory.resolve("live.txt"), "on");
        assertThatThrownBy(this::ledger).hasMessageContaining("has 2 bytes, but this sink has written 14");
    }

    @Test
    void someoneElsesFileIsLeftAlone() throws IOException {
        Files.writeString(directory.resolve("live.txt"), "precious\n");
        assertThatThrownBy(this::ledger).hasMessageContaining("Something else has changed it");
        assertThat(lines()).containsExactly("precious");
    }

    @Test
    void eachLineIsWrittenOnceThroughKills() throws IOException, InterruptedException {
        for (int round = 1; round <= 4; round++) {
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Committer.class.getName(),
                            directory.toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            long acknowledged = 0;
            try {
                var output = process.inputReader(UTF_8);
                for (int commit = 0; commit < 3 * round; commit++) {
                    acknowledged = Long.parseLong(output.readLine());
                }
                assertThatThrownBy(this::ledger).hasMessageContaining("another process is writing");
            } finally {
                process.destroyForcibly().waitFor();
            }
            try (Ledger ledger = ledger()) {
                long applied =
                        ledger.checkpoint(0).applied().get(Committer.PARTITION).offset();
                assertThat(applied).isGreaterThanOrEqualTo(acknowledged);
                assertThat(lines())
                        .isEqualTo(IntStream.range(0, (int) applied)
                                .mapToObj(String::valueOf)
                                .toList());
            }
        }
    }

    private Sink<String> sink() {
        return TextFiles.sink(directory, Batcher.hours(1), AS_IT_IS);
    }

    private BatchTarget batch() {
        return sink().batchTarget().orElseThrow();
    }

    private Ledger ledger() throws IOException {
        return sink().onlineTarget().orElseThrow().open();
    }

    private List<String> lines() throws IOException {
        return Reading.archived(TextFiles.lines(directory.toString()));
    }

    private void stage(String run, String name, String... records) throws IOException {
        try (PartWriter part = batch().openPart(run, name)) {
            for (CellCursor cells = Committer.cells(sink(), records); cells.advance(); ) {
                part.append(cells);
            }
            part.finish();
        }
    }

    private void publish(long number, String run, boolean replacesAll, String... parts) throws IOException {
        batch().publish(new Publication(number, run, List.of(parts), replacesAll, progress(number)));
    }

    private boolean wins(String run) {
        try {
            publish(1, run, false, "part");
            return true;
        } catch (TallybirdException e) {
            assertThat(e).hasMessageStartingWith("another run has published run-000001");
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Progress progress(long hours) {
        return new Progress(new DateRange(0, hours * 3_600_000), List.of());
    }
}
