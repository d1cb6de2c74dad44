package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.TallybirdException;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.option.FlatMapParallelism;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.services.Services;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OnlineServicesTest extends ClusterFixture {
    @Test
    void aTimelineIsLoadedWholeAndThenFollowedByWholeLines() throws Exception {
        Path table = directory.resolve("table");
        Files.writeString(table, "a=first\nb=no line end");
        append("first", "a\nb\n");
        try (RunningJob running = start(oneTask(), lookUp(table(table)))) {
            running.drain();
            Files.writeString(table, "\nc=third\nd=ha", StandardOpenOption.APPEND);
            append("first", "c\nd\n");
            running.drain();
            Files.writeString(table, "lf\n", StandardOpenOption.APPEND);
            append("first", "d\n");
            running.drain();
        }
        assertThat(totals(counts()))
                .isEqualTo(Map.of("first", 1L, "no line end", 1L, "third", 1L, "none", 1L, "half", 1L));
    }

    @Test
    void aTimelineWithNoLogIsReadFromItsArchiveInASummerToo() throws Exception {
        append("first", "a\nb\na\n");
        Service<String, String> names =
                Services.table(new ArchiveOnly(Source.of(List.of("a"))), Codecs.string(), row -> row, row -> "known");
        run(
                Producer.source(lines())
                        .mapToPair(line -> Pair.of(line, 1L))
                        .sumByKey(store("first"))
                        .leftJoin(names)
                        .sumByKey(
                                counts(),
                                (pair, out) -> out.emit(
                                        pair.value().match().orElse("none"),
                                        pair.value().value().delta())),
                Options.none());
        assertThat(totals(counts())).isEqualTo(Map.of("known", 2L, "none", 1L));
    }

    @Test
    void aBadUpdateStopsTheJob() throws Exception {
        Path table = Files.writeString(directory.resolve("table"), "a=first\nbroken\n");
        append("first", "a\n");
        try (RunningJob running = start(lookUp(table(table)))) {
            assertThatThrownBy(running::await)
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("table:2");
        }
    }

    @Test
    void lookupsAreGatheredIntoFewCalls() throws Exception {
        Files.write(
                input().resolve("first"),
                IntStream.range(0, 100_000).mapToObj(i -> "key" + i).toList());
        Probe calls = probe;
        run(
                lookUp(Services.<String, String>multiGet("remote", Codecs.string(), () -> keys -> {
                    calls.call();
                    return keys.stream().collect(Collectors.toMap(key -> key, key -> "found"));
                })),
                Options.none());
        assertThat(totals(counts())).isEqualTo(Map.of("found", 100_000L));
        assertThat(probe.calls()).isLessThan(100_000 / 50);
    }

    private static RunningJob start(Options options, Tail job) {
        return StormPlatform.local(options).plan(job).start();
    }

    private static Options oneTask() {
        return Options.defaults(new FlatMapParallelism(1));
    }

    private static Service<String, String> table(Path file) {
        return Services.table(
                TextFiles.lines(file.toString()),
                Codecs.string(),
                row -> row.split("=", -1)[0],
                row -> row.split("=", -1)[1]);
    }

    private Tail lookUp(Service<String, String> service) {
        return Producer.source(lines())
                .lookup(service)
                .sumByKey(counts(), (pair, out) -> out.emit(pair.value().orElse("none"), 1L));
    }

    private record ArchiveOnly(Source<String> source) implements Source<String> {
        @Override
        public String describe() {
            return source.describe();
        }

        @Override
        public Optional<Archive<String>> archive() {
            return source.archive();
        }
    }
}
