package dev.tallybird.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.PartWriter;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimedFilesTest {
    private static final Batcher HOURS = Batcher.hours(1);

    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it.
    Path directory;

    @Test
    void splitsOfAnySizeHoldEachPublishedRecordOnceAndInOrder() throws IOException {
        List<String> many = numbers(0, 30_000);
        publish(1, false, DateRange.ALL, List.of(many, List.of(), List.of("", "x".repeat(200_000))));
        publish(2, false, DateRange.ALL, List.of());
        publish(3, false, DateRange.ALL, List.of(List.of("last")));
        stage("unpublished", "0", List.of("staged"));

        var expected = new ArrayList<>(many);
        expected.addAll(List.of("", "x".repeat(200_000), "last"));
        for (long size : List.of(1L, 100_000L, Long.MAX_VALUE)) {
            assertThat(Reading.archived(files(), size)).isEqualTo(expected);
        }
        assertThat(archive().split(inputs().get(0), 1)).hasSizeGreaterThan(4);
    }

    @Test
    void offersOnlyWhatTheWriterCovers() throws IOException {
        assertThatThrownBy(this::inputs).hasMessageContaining("no batch run has published to " + directory);
        publish(1, false, new DateRange(100, 200), List.of());

        assertThat(archive().offer(new DateRange(100, Long.MAX_VALUE)).range()).isEqualTo(new DateRange(100, 200));
        assertThat(archive().offer(new DateRange(120, 150)).range()).isEqualTo(new DateRange(120, 150));
        assertThat(archive().offer(new DateRange(300, 400)).range()).isEqualTo(new DateRange(300, 300));
        for (DateRange tooEarly : List.of(DateRange.ALL, new DateRange(99, 200))) {
            assertThatThrownBy(() -> archive().offer(tooEarly))
                    .hasMessageContaining("begins at 1970-01-01T00:00:00.100Z");
        }
    }

    @Test
    void aReplacedRunIsNotReadEvenIfItsDirectoryIsLeft() throws IOException {
        publish(1, false, DateRange.ALL, List.of(List.of("old")));
        Input before = inputs().get(0);
        Files.move(directory.resolve("run-000001"), directory.resolve(".aside"));
        publish(2, true, DateRange.ALL, List.of(List.of("new")));
        assertThatThrownBy(() -> archive().split(before, 1)).hasMessageContaining("run-000001 is gone");

        Files.move(directory.resolve(".aside"), directory.resolve("run-000001"));
        assertThat(Reading.archived(files())).containsExactly("new");
    }

    @Test
    void anyDamageToARunIsNoticed() throws IOException {
        publish(1, false, DateRange.ALL, List.of(List.of("a", "b")));
        publish(2, false, DateRange.ALL, List.of());
        Path part = directory.resolve("run-000001/part-00000.timed");
        for (Path path : List.of(part, part.resolveSibling("_parts"), directory.resolve("_timed"))) {
            byte[] whole = Files.readAllBytes(path);
            for (int i = 0; i < whole.length; i++) {
                byte[] flipped = whole.clone();
                flipped[i] ^= 0x40;
                for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, i))) {
                    Files.write(path, damaged);
                    assertUnreadable("(is damaged|has format version)");
                }
            }
            Files.delete(path);
            assertUnreadable("(is gone|has no _timed file)");
            Files.write(path, whole);
        }
        assertThat(Reading.archived(files())).containsExactly("a", "b");
    }

    @Test
    void anotherCodecBatcherVersionOrKindIsRefused() throws IOException {
        commit("a");
        assertRefused(TimedFiles.at(directory, HOURS, Codecs.longs()), "the codec string, but this job has long");
        assertRefused(TimedFiles.at(directory, Batcher.days(1), Codecs.string()), "with the batcher");
        Sink<String> text = TextFiles.sink(directory, HOURS, line -> line);
        assertThatThrownBy(text.batchTarget().orElseThrow()::newest).hasMessageContaining("holds timed files");
        assertThatThrownBy(text.onlineTarget().orElseThrow()::open).hasMessageContaining("holds timed files");

        var newer = new ByteWriter();
        newer.writeLong(2);
        StateFiles.write(directory.resolve("_timed"), newer);
        assertRefused(files(), "format version 2");
        Files.delete(directory.resolve("_timed"));
        assertRefused(files(), "is not timed files");
    }

    @Test
    void theStoredBytesAreFixed() throws IOException {
        commit("a", "bc");
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(directory.resolve("live.timed"))))
                .isEqualTo("000000091ebe5986b3299fcb" + "83806100" + "8480626300");
    }

    @Test
    void aRecordThatTheCodecRefusesCanBeSkippedButDamageCannot() throws IOException {
        commit("bad", "good");
        var follower = new Follower<>(files());
        follower.poll();
        Chunk chunk = follower.chunks.get(0);
        var picky = TimedFiles.at(directory, HOURS, new Picky()).log().orElseThrow();
        try (Events<String> events = picky.decode(chunk)) {
            events.advance();
            assertThatThrownBy(events::value).hasMessage("too short");
            assertThat(events.skipBad()).contains("62616400");
            assertThat(events.place()).endsWith("live.timed at byte 12");
            events.advance();
            assertThat(events.value()).isEqualTo("good");
        }
        chunk.payload()[14] ^= 1;
        try (Events<String> events = picky.decode(chunk)) {
            assertThatThrownBy(events::advance).hasMessageContaining("is damaged");
            assertThat(events.skipBad()).isEmpty();
        }
    }

    @Test
    void theLogHoldsExactlyWhatIsCommitted() throws IOException {
        var follower = new Follower<>(files());
        assertThat(follower.poll()).isEmpty();
        commit("a");
        commit();
        assertThat(follower.poll()).containsExactly("a");

        // The writer died between its commit and its append, and left rubbish in place of the records.
        Path data = directory.resolve("live.timed");
        byte[] before = Files.readAllBytes(data);
        commit("b", "c");
        Files.write(data, Arrays.copyOf(before, before.length + 5));
        follower.restart();
        assertThat(follower.drain()).containsExactly("b", "c");

        commit("d");
        Reading.append(data, "never committed");
        assertThat(follower.drain()).containsExactly("d");
        assertThat(follower.drain()).isEmpty();
        assertThat(new Follower<>(files()).poll()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aChunkCanBeCutAgainWithTheSameEnd() throws IOException {
        commit("a");
        commit("b");
        var follower = new Follower<>(files());
        follower.poll(1, false);
        assertThat(follower.chunks).extracting(Chunk::atHead).containsExactly(false, true);
        Chunk first = follower.chunks.get(0);
        var limit = new LogReader.Limit(first.to().offset(), 1 << 20, false);

        assertThat(follower.reader
                        .read(first.partition(), Position.START, limit)
                        .orElseThrow())
                .usingRecursiveComparison()
                .isEqualTo(first);
        assertThat(follower.reader.read(first.partition(), first.to(), limit)).isEmpty();
    }

    @Test
    void aLogThatWasWrittenAnewStopsItsReader() throws IOException {
        commit("a");
        var follower = new Follower<>(files());
        follower.poll();
        Files.delete(directory.resolve("live.timed"));
        Files.delete(directory.resolve(".live-state"));
        assertThatThrownBy(follower::poll).hasMessageContaining("no longer holds the 16 bytes");
        commit("b");
        commit("c");
        assertThatThrownBy(follower::poll).hasMessageContaining("no longer holds the 16 bytes");

        var elsewhere = new Follower<>(TimedFiles.at(directory.resolve("typo"), HOURS, Codecs.string()));
        assertThatThrownBy(elsewhere::poll).hasMessageContaining("there is no directory");
    }

    @Test
    void aReaderKeepsUpWithARunningWriter() throws IOException {
        var writing = CompletableFuture.runAsync(() -> {
            try {
                for (int i = 0; i < 40; i++) {
                    commit(numbers(i * i * 20, (i + 1) * (i + 1) * 20).toArray(String[]::new));
                }
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        });
        var follower = new Follower<>(files());
        var seen = new ArrayList<String>();
        while (!writing.isDone()) {
            seen.addAll(follower.poll());
        }
        writing.join();
        seen.addAll(follower.poll());
        assertThat(seen).isEqualTo(numbers(0, 40 * 40 * 20));
    }

    @Test
    void aCopyInATaskIsTheSameSink() {
        assertThat(Carrier.unpack(Carrier.pack(files()), Object.class))
                .isEqualTo(files())
                .hasSameHashCodeAs(files())
                .isNotEqualTo(TimedFiles.at(directory.resolve("other"), HOURS, Codecs.string()));
    }

    private record Picky() implements Codec<String> {
        @Override
        public String id() {
            return "string";
        }

        @Override
        public void write(String value, ByteWriter out) {
            out.writeString(value);
        }

        @Override
        public String read(ByteReader in) {
            String value = in.readString();
            if (value.length() < 4) {
                throw new IllegalArgumentException("too short");
            }
            return value;
        }
    }

    private void assertUnreadable(String pattern) {
        assertThatThrownBy(() -> Reading.archived(files()))
                .isInstanceOf(TallybirdException.class)
                .hasMessageFindingMatch(pattern);
    }

    private static void assertRefused(TimedFiles<?> files, String message) {
        assertThatThrownBy(files.batchTarget().orElseThrow()::newest).hasMessageContaining(message);
        assertThatThrownBy(files.onlineTarget().orElseThrow()::open).hasMessageContaining(message);
        assertThatThrownBy(() -> Reading.archived(files)).hasMessageContaining(message);
        assertThatThrownBy(() -> files.log().orElseThrow().openReader().partitions(Map.of()))
                .hasMessageContaining(message);
    }

    private TimedFiles<String> files() {
        return TimedFiles.at(directory, HOURS, Codecs.string());
    }

    private Archive<String> archive() {
        return files().archive().orElseThrow();
    }

    private List<Input> inputs() throws IOException {
        return archive().offer(DateRange.ALL).inputs();
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    private void commit(String... records) throws IOException {
        try (Ledger ledger = files().onlineTarget().orElseThrow().open()) {
            ledger.commit(0, ledger.token(0), Map.of(), Committer.cells(files(), records))
                    .orElseThrow();
        }
    }

    private void stage(String run, String name, List<String> records) throws IOException {
        try (PartWriter part = files().batchTarget().orElseThrow().openPart(run, name)) {
            var cells = Committer.cells(files(), records.toArray(String[]::new));
            while (cells.advance()) {
                part.append(cells);
            }
            part.finish();
        }
    }

    private void publish(long number, boolean replacesAll, DateRange covered, List<List<String>> parts)
            throws IOException {
        BatchTarget target = files().batchTarget().orElseThrow();
        String run = "r" + number;
        List<String> names = numbers(0, parts.size());
        for (int i = 0; i < parts.size(); i++) {
            stage(run, names.get(i), parts.get(i));
        }
        target.publish(new Publication(number, run, names, replacesAll, new Progress(covered, List.of())));
        target.cleanUp(run);
    }
}
