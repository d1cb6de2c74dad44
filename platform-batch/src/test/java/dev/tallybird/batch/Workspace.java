package dev.tallybird.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.batch.BatchResult.OutputResult;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A directory of events, and a job in hourly batches that counts each key, joins its texts, and copies each line. */
final class Workspace {
    final Path inputs;
    final Path outputs;
    final Producer<Event> events;
    final Store<String, Long> counts;
    final Store<String, String> trails;
    private long edits;

    Workspace(Path directory) throws IOException {
        this.inputs = Files.createDirectories(directory.resolve("in"));
        this.outputs = Files.createDirectories(directory.resolve("out"));
        this.events = Producer.source(TextFiles.parsed(inputs.toString(), Event::parse, Event::time));
        this.counts = store("counts", Monoids.longSum(), Batcher.hours(1));
        this.trails = store("trails", Monoids.concatenation(), Batcher.hours(1));
    }

    Summed<String, Long> counting() {
        return events.sumByKey(counts, (event, out) -> out.emit(event.key(), 1L));
    }

    Summed<String, String> trailing() {
        return events.sumByKey(trails, (event, out) -> out.emit(event.key(), event.text()));
    }

    Tail copying() {
        return events.write(TextFiles.sink(outputs.resolve("copy"), Batcher.hours(1), Event::line));
    }

    /** A job whose results come in the order counts, trails, copy. */
    Tail job() {
        return Tail.all(counting(), trailing(), copying());
    }

    List<OutputResult> run() {
        return run(DateRange.ALL);
    }

    List<OutputResult> run(DateRange range) {
        return BatchPlatform.local().plan(job()).run(range).outputs();
    }

    void write(String name, Event... content) throws IOException {
        write(name, List.of(content));
    }

    /** Gives each edit its own time, which a coarse file system clock would not. */
    void write(String name, List<Event> content) throws IOException {
        Path file = Files.write(
                inputs.resolve(name), content.stream().map(Event::line).toList());
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000 * ++edits));
    }

    void rename(String from, String to) throws IOException {
        Files.move(inputs.resolve(from), inputs.resolve(to));
    }

    void delete(String name) throws IOException {
        Files.delete(inputs.resolve(name));
    }

    void assertHolds(Event... expected) {
        assertHolds(List.of(expected));
    }

    /** Checks all three outputs against events that are given in the order of their files and positions. */
    void assertHolds(List<Event> expected) {
        var expectedCounts = new HashMap<String, Long>();
        var expectedTrails = new HashMap<String, String>();
        expected.stream().sorted(Comparator.comparingLong(Event::time)).forEach(event -> {
            expectedCounts.merge(event.key(), 1L, Long::sum);
            expectedTrails.merge(event.key(), event.text(), String::concat);
        });
        assertThat(totalsOf(counts)).isEqualTo(expectedCounts);
        assertThat(totalsOf(trails)).isEqualTo(expectedTrails);
        assertThat(linesUnder(outputs.resolve("copy")).stream().sorted().toList())
                .isEqualTo(expected.stream().map(Event::line).sorted().toList());
    }

    static <V> Map<String, V> totalsOf(Store<String, V> store) {
        var totals = new HashMap<String, V>();
        try (var client = store.openClient()) {
            client.forEach(reading -> assertThat(
                            totals.put(reading.key(), reading.total().orElseThrow()))
                    .isNull());
        }
        return totals;
    }

    static List<String> linesUnder(Path sink) {
        var lines = new ArrayList<String>();
        try {
            for (Path part : partsUnder(sink)) {
                lines.addAll(Files.readAllLines(part));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }

    static List<Path> partsUnder(Path directory) throws IOException {
        return filesUnder(directory).stream()
                .filter(file -> file.getFileName().toString().contains("part-"))
                .toList();
    }

    static List<Path> filesUnder(Path directory) throws IOException {
        if (Files.notExists(directory)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }

    <V> Store<String, V> store(String name, Semigroup<V> semigroup, Batcher batcher) {
        return Store.offline(
                StoreSchema.of(name, Codecs.string(), semigroup, batcher), VersionedStore.at(outputs.resolve(name)));
    }
}
