package dev.tallybird.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.services.MemoryService.Update;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MemoryServiceTest {
    @Test
    void aTableIsACopyThatIgnoresTime() throws IOException {
        var table = new HashMap<>(Map.of("wren", 1));
        Lookup<String, Integer> lookup = open(MemoryService.of(table));
        table.put("rook", 2);

        assertThat(lookup.find("wren", Long.MIN_VALUE)).contains(1);
        assertThat(lookup.find("wren", Long.MAX_VALUE)).contains(1);
        assertThat(lookup.find("rook", 0)).isEmpty();
    }

    @Test
    void anEventSeesOnlyEarlierUpdates() throws IOException {
        Lookup<String, Integer> lookup = open(MemoryService.ofUpdates(
                List.of(Update.remove(20, "wren"), Update.put(10, "wren", 1), Update.put(10, "wren", 2))));

        assertThat(lookup.find("wren", 10)).isEmpty();
        assertThat(lookup.find("wren", 11)).contains(2);
        assertThat(lookup.find("wren", 20)).contains(2);
        assertThat(lookup.find("wren", 21)).isEmpty();
    }

    @Test
    void updatesAgreeWithAReplayInTimeOrder() throws IOException {
        var random = new SplittableRandom(1);
        var updates = new ArrayList<Update<Integer, Integer>>();
        for (int i = 0; i < 400; i++) {
            long time = random.nextLong(-30, 30);
            int key = random.nextInt(8);
            updates.add(random.nextInt(4) == 0 ? Update.remove(time, key) : Update.put(time, key, i));
        }
        Lookup<Integer, Integer> lookup = open(MemoryService.ofUpdates(updates));

        var state = new HashMap<Integer, Optional<Integer>>();
        for (long time = -31; time <= 31; time++) {
            for (int key = 0; key < 9; key++) {
                assertThat(lookup.find(key, time)).isEqualTo(state.getOrDefault(key, Optional.empty()));
            }
            for (Update<Integer, Integer> update : updates) {
                if (update.time() == time) {
                    state.put(update.key(), update.value());
                }
            }
        }
    }

    @Test
    void arrayKeysAndNullsAreRefused() {
        assertThatThrownBy(() -> MemoryService.of(Map.of(new byte[1], 1)))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("byte[] keys");
        assertThatThrownBy(() -> Update.remove(0, new int[1])).hasMessageContaining("int[] keys");
        assertThatThrownBy(() -> MemoryService.of(Collections.singletonMap("wren", null)))
                .hasMessage("a service's value is null");
    }

    private static <K, W> Lookup<K, W> open(Service<K, W> service) throws IOException {
        return service.history().orElseThrow().open();
    }
}
