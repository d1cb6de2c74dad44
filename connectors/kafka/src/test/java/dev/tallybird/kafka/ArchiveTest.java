package dev.tallybird.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.batch.BatchResult;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Producer;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import dev.tallybird.source.Split;
import dev.tallybird.store.Store;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive's files, with no broker. */
class ArchiveTest {
    private static final long HOUR = 3_600_000;
    private static final KafkaTopic TOPIC = KafkaTopic.at("127.0.0.1:1", "events");
    private static final TopicFormat<String> TEXT = TopicFormat.values(StringDeserializer::new);

    private final Path root;
    private final HourFiles files;
    private final Source<String> source;
    private final Store<String, Long> counts;

    ArchiveTest(@TempDir Path directory) {
        this.root = directory.resolve("archive");
        this.files = new HourFiles(root.toString(), TOPIC.name());
        this.source = KafkaArchive.at(root, TOPIC).source(TEXT);
        this.counts = Store.offline(Counting.SCHEMA, VersionedStore.at(directory.resolve("counts")));
    }

    @Test
    void aStaleTokenAndWhatACrashLeftChangeNothing() throws IOException {
        add(0, "a");
        try (Ledger ledger = files.open()) {
            assertThat(ledger.commit(0, 0, Map.of(), cells(0, List.of("stale"))))
                    .isEmpty();
        }
        Files.writeString(root.resolve("1970-01-01/00.records"), "half a frame".repeat(9), StandardOpenOption.APPEND);
        assertThat(read(source, DateRange.ALL)).containsExactly("a");
        add(0, "b");
        assertThat(read(source, DateRange.ALL)).containsExactly("a", "b");
    }

    @Test
    void readsOnlyTheWantedHoursUnlessEventsHaveTheirOwnTimes() throws IOException {
        add(0, "a");
        add(HOUR, "b");
        add(2 * HOUR, "c");
        var secondHour = new DateRange(HOUR, 2 * HOUR);

        assertThat(source.archive().orElseThrow().offer(secondHour).inputs())
                .extracting(Input::name)
                .containsExactly("events:1970-01-01/01.records@0");
        assertThat(read(
                        KafkaArchive.at(root, TOPIC).source(TEXT.timedBy(value -> value.equals("c") ? HOUR : 0)),
                        secondHour))
                .containsExactly("c");
    }

    @Test
    void splitsHoldEachRecordOnce() throws IOException {
        List<String> values =
                IntStream.range(0, 30_000).mapToObj(String::valueOf).toList();
        add(0, values.toArray(String[]::new));
        Archive<String> archive = source.archive().orElseThrow();
        List<Split> splits = archive.split(archive.offer(DateRange.ALL).inputs().get(0), 1);
        var read = new ArrayList<String>();
        for (Split split : splits) {
            try (Events<String> events = archive.open(split)) {
                while (events.advance()) {
                    read.add(events.value());
                }
            }
        }
        assertThat(splits).hasSizeGreaterThan(3);
        assertThat(read).isEqualTo(values);
    }

    @Test
    void batchStopsWhereAPartitionIsStillBehind() throws IOException {
        add(0, "a");
        add(5 * HOUR, "b");
        setBehindSince(2 * HOUR + 1);
        assertThat(run().covered().end()).isEqualTo(2 * HOUR);
        setBehindSince(Mark.AT_HEAD);
        assertThat(run().covered().end()).isEqualTo(5 * HOUR);
    }

    @Test
    void aFileThatWasCountedMayBeDeleted() throws IOException {
        add(0, "a");
        add(HOUR, "b");
        run();
        Files.delete(root.resolve("1970-01-01/00.records"));
        add(HOUR, "b");
        add(2 * HOUR, "c");

        assertThat(run().outcome()).isEqualTo(BatchResult.Outcome.PUBLISHED);
        assertThat(Counting.totals(counts)).isEqualTo(Map.of("a", 1L, "b", 2L));
        assertThatThrownBy(() -> read(source, DateRange.ALL)).hasMessageContaining("00.records is gone");
    }

    @Test
    void refusesAnOlderCopyOfTheArchive() throws IOException {
        add(0, "a");
        byte[] older = Files.readAllBytes(root.resolve("_archive"));
        add(HOUR, "b");
        run();
        Files.write(root.resolve("_archive"), older);

        assertThatThrownBy(this::run).hasMessageContaining("01.records@0, which is not from the archive");
    }

    @Test
    void aStoreDoesNotGoOnFromTheTopicItself() throws IOException {
        add(0, "a");
        add(HOUR, "b");
        run();

        assertThatThrownBy(() -> Counting.runBatch(KafkaSource.of(TOPIC, TEXT), counts, DateRange.ALL))
                .hasMessageContaining("could count twice");
    }

    @Test
    void namesDamageAnotherTopicAndAnotherVersion() throws IOException {
        add(0, "a");
        assertThatThrownBy(() -> new HourFiles(root.toString(), "other").open())
                .hasMessageContaining("of the topic events, not of other");
        flip(root.resolve("1970-01-01/00.records"), 12);
        assertThatThrownBy(() -> read(source, DateRange.ALL))
                .hasMessageContaining("00.records is damaged in the frame at byte 0");
        flip(root.resolve("_archive"), 12);
        assertThatThrownBy(files::open).hasMessageContaining("_archive is damaged");
        flip(root.resolve("_archive"), 0);
        assertThatThrownBy(files::open).hasMessageContaining("format version 3");
        Files.delete(root.resolve("_archive"));
        assertThatThrownBy(files::open).hasMessageContaining("is not empty");
    }

    private BatchResult.OutputResult run() {
        return Counting.runBatch(source, counts, DateRange.ALL);
    }

    private void add(long time, String... values) throws IOException {
        try (Ledger ledger = files.open()) {
            ledger.commit(0, ledger.token(0), Map.of(), cells(time, List.of(values)))
                    .orElseThrow();
        }
    }

    private void setBehindSince(long time) throws IOException {
        Position position = new Mark("id", 0, 1, 0, time).at(1);
        try (Ledger ledger = files.open()) {
            ledger.commit(
                            0,
                            ledger.token(0),
                            Map.of(new SourcePartition("source", "events-0"), position),
                            CellCursor.empty())
                    .orElseThrow();
        }
    }

    private CellCursor cells(long time, List<String> values) {
        List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = values.stream()
                .map(value -> new ConsumerRecord<ByteBuffer, ByteBuffer>(
                        "events",
                        0,
                        0,
                        time,
                        TimestampType.CREATE_TIME,
                        -1,
                        -1,
                        null,
                        ByteBuffer.wrap(value.getBytes(UTF_8)),
                        new RecordHeaders(),
                        Optional.empty()))
                .toList();
        return SinkTest.cells(files, time, records, () -> {});
    }

    private static List<String> read(Source<String> source, DateRange range) {
        Sink<String> out = Sink.inMemory("out");
        return MemoryPlatform.create()
                .plan(Producer.source(source).write(out))
                .run(range)
                .written(out);
    }

    private static void flip(Path file, int index) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[index] ^= 2;
        Files.write(file, bytes);
    }
}
