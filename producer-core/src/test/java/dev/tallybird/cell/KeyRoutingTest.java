package dev.tallybird.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.codec.Codecs;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyRoutingTest {
    /** Stored keys lie where these numbers put them. */
    @Test
    void placesNeverChange() {
        assertThat(Stream.of("", "a", "wren", "a key of some length", "long".repeat(40))
                        .map(key -> KeyRouting.placeOf(Codecs.string().encode(key), 10_000)))
                .containsExactly(8348, 7803, 3533, 8642, 6386);
    }

    @Test
    void consecutiveKeysSpreadEvenlyAndACellGoesWhereItsKeyDoes() {
        var counts = new int[7];
        for (long number = 0; number < 14_000; number++) {
            byte[] key = Codecs.longs().encode(number);
            int place = KeyRouting.placeOf(key, counts.length);
            counts[place]++;
            CellCursor cell = Cell.cursor(List.of(new Cell(HexFormat.of().formatHex(key), number, "")));
            assertThat(cell.advance()).isTrue();
            assertThat(KeyRouting.placeOf(cell, counts.length)).isEqualTo(place);
        }
        assertThat(IntStream.of(counts)).allMatch(count -> count > 1800 && count < 2200);
    }
}
