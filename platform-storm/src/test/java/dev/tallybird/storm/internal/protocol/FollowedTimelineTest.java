package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.Codecs;
import dev.tallybird.service.Timeline;
import dev.tallybird.storm.internal.protocol.MemoryLog.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FollowedTimelineTest {
    @Test
    void takesEachUpdateOnceThoughReadsFailMidway() throws IOException {
        var random = new SplittableRandom(1);
        var log = new MemoryLog();
        log.unreachable = () -> random.nextInt(6) == 0;
        var taken = new ArrayList<Long>();
        var timeline = new FollowedTimeline<>(new Timeline<Event, String, Long>(
                log,
                Codecs.string(),
                Event::key,
                event -> {
                    taken.add(event.offset());
                    return Optional.of(event.offset());
                },
                new Timeline.Latest<>(Long.MAX_VALUE)));
        IntStream.range(0, 100).forEach(i -> log.append("p", "key"));
        int failures = 0;
        while (taken.size() < 100) {
            try {
                timeline.catchUp();
            } catch (IOException e) {
                failures++;
            }
        }
        assertThat(failures).isPositive();
        assertThat(taken).isEqualTo(LongStream.range(0, 100).boxed().toList());
        assertThat(timeline.find("key", 40)).contains(39L);
    }
}
