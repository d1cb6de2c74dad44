package dev.tallybird.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.algebra.Monoids;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Source;
import dev.tallybird.source.Split;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an archive is told of the inputs that earlier runs took from it. */
class RecordedInputsTest {
    private static final Map<String, List<Input>> TOLD = new HashMap<>();

    private final Workspace workspace;

    RecordedInputsTest(@TempDir Path directory) throws IOException {
        this.workspace = new Workspace(directory);
    }

    @Test
    void eachSourceHearsOfItsOwnFromAllOutputs() {
        Store<String, Long> added = workspace.store("added", Monoids.longSum(), Batcher.hours(1));
        Producer<String> both = Producer.source(new Listening("a", 1)).merge(Producer.source(new Listening("b", 2)));
        run(count(both, workspace.counts));
        assertThat(TOLD).isEqualTo(Map.of("a", List.of(), "b", List.of()));

        run(Tail.all(count(both, added), count(both, workspace.counts)));
        assertThat(TOLD.get("a")).extracting(Input::size).containsExactly(1L);
        assertThat(TOLD.get("b")).extracting(Input::size).containsExactly(2L);
    }

    @Test
    void aSourceHearsOfWhatItGaveUnderAnotherId() {
        run(count(Producer.source(new Listening("a", 3)), workspace.counts));
        run(count(Producer.source(new Listening("a", 3).withId("renamed")), workspace.counts));
        assertThat(TOLD.get("a")).extracting(Input::size).containsExactly(3L);
    }

    private static Tail count(Producer<String> events, Store<String, Long> store) {
        return events.sumByKey(store, (event, out) -> out.emit(event, 1L));
    }

    private static void run(Tail job) {
        BatchPlatform.local().plan(job).run(DateRange.ALL);
    }

    private record Listening(String describe, int size) implements Source<String>, Archive<String> {
        @Override
        public Optional<Archive<String>> archive() {
            return Optional.of(this);
        }

        @Override
        public Offer offer(DateRange wanted, List<Input> recorded) throws IOException {
            TOLD.put(describe, recorded);
            return offer(wanted);
        }

        @Override
        public Offer offer(DateRange wanted) throws IOException {
            return list().offer(wanted);
        }

        @Override
        public String fingerprint(Input input, long length) throws IOException {
            return list().fingerprint(input, length);
        }

        @Override
        public List<Split> split(Input input, long targetSize) throws IOException {
            return list().split(input, targetSize);
        }

        @Override
        public Events<String> open(Split split) throws IOException {
            return list().open(split);
        }

        private Archive<String> list() {
            return Source.of(
                            IntStream.range(0, size).mapToObj(index -> describe).toList())
                    .archive()
                    .orElseThrow();
        }
    }
}
