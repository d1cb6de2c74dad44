package dev.tallybird.internal.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Totals of texts, in which a wrong order shows. */
class RunningTotalTest {
    @Test
    void everyViewEqualsAFilterOverTheDeltas() {
        record Delta(String text, long time, boolean fromLoop) {}
        var random = new SplittableRandom(3);
        for (int round = 0; round < 40; round++) {
            RunningTotal<String, String> total = startingAt("base", Monoids.concatenation());
            var deltas = new ArrayList<Delta>();
            int rarity = 1 + random.nextInt(round % 2 == 0 ? 4 : 400);
            int perInstant = 1 + random.nextInt(round % 3 == 0 ? 40 : 3);
            long time = 0;
            for (int i = 0; i < 600; i++) {
                time += random.nextInt(perInstant) == 0 ? 1 : 0;
                long now = time;
                String text = " " + i;
                boolean inLoop = random.nextBoolean();
                switch (random.nextInt(4 * rarity)) {
                    case 0 ->
                        assertThat(total.whole())
                                .hasValue(deltas.stream().map(Delta::text).collect(Collectors.joining("", "base", "")));
                    case 1 ->
                        assertThat(total.seenByJoin(now, inLoop))
                                .hasValue(deltas.stream()
                                        .filter(delta -> delta.time() < now || (inLoop && delta.fromLoop()))
                                        .map(Delta::text)
                                        .collect(Collectors.joining("", "base", "")));
                    case 2 -> {
                        total.add(text, now, inLoop);
                        deltas.add(new Delta(text, now, inLoop));
                    }
                    default -> {
                        total.addUnread(text, now);
                        deltas.add(new Delta(text, now, false));
                    }
                }
            }
        }
    }

    @Test
    void aGrowingValueIsNotCopiedForEachDeltaBetweenJoins() {
        int deltas = 20_000;
        var copying = new Copying();
        RunningTotal<String, String> total = startingAt("", copying);
        for (int time = 0; time < deltas; time++) {
            total.addUnread("x", time);
        }

        assertThat(total.seenByJoin(deltas, false)).hasValue("x".repeat(deltas));
        assertThat(copying.characters).isLessThan(50L * deltas);
    }

    private static RunningTotal<String, String> startingAt(String base, Semigroup<String> semigroup) {
        return new RunningTotal<>(StoreSchema.of("texts", Codecs.string(), semigroup, Batcher.single()), "key", base);
    }

    private static final class Copying implements Semigroup<String> {
        long characters;

        @Override
        public String id() {
            return "copying";
        }

        @Override
        public Codec<String> codec() {
            return Codecs.string();
        }

        @Override
        public String plus(String older, String newer) {
            characters += older.length() + newer.length();
            return older + newer;
        }
    }
}
