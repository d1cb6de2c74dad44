package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TimedFiles;
import dev.tallybird.producer.Producer;
import dev.tallybird.time.Batcher;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChainedTopologiesTest extends ClusterFixture {
    @Test
    void oneTopologyFollowsWhatAnotherCommits() throws Exception {
        var between = TimedFiles.at(directory.resolve("between"), Batcher.hours(1), Codecs.string());
        append("first", "a b\n");
        try (RunningJob writer = start(Producer.source(lines()).write(between));
                RunningJob reader = start(wordCount(between, counts()))) {
            probe.await(() -> totals(counts()).equals(Map.of("a", 1L, "b", 1L)));
            append("first", "a c\n".repeat(50_000));
            writer.drain();
            reader.drain();
        }
        assertThat(totals(counts())).isEqualTo(Map.of("a", 50_001L, "b", 1L, "c", 50_000L));
    }
}
