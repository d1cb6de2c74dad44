package dev.tallybird.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ListSourceTest {
    @Test
    void anElementWithNoTimeCanBeSkippedAndNamedLater() throws IOException {
        Archive<String> archive =
                Source.of(List.of("soon", "7"), Long::parseLong).archive().orElseThrow();
        Input input = archive.offer(DateRange.ALL).inputs().get(0);
        try (Events<String> events = archive.open(archive.split(input, 10).get(0))) {
            events.advance();
            assertThatThrownBy(events::time).isInstanceOf(NumberFormatException.class);
            assertThat(events.skipBad()).contains("soon");
            Supplier<String> bookmark = events.bookmark();

            assertThat(events.advance()).isTrue();
            assertThat(events.time()).isEqualTo(7);
            assertThat(bookmark.get()).isEqualTo("the list's element 0");
            assertThat(events.place()).isEqualTo("the list's element 1");
        }
    }
}
