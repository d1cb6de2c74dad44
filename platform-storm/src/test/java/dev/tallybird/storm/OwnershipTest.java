package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnershipTest extends ClusterFixture {
    @Test
    void anotherUnnamedJobIsRefusedUnlessItSaysThatItIsAnEdit() throws Exception {
        append("lines", "a\nb\n");
        drain(plan(onlyA()));

        assertThatThrownBy(() -> drain(plan(onlyB())))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll("store 'counts'", "no name and other operators", "StormPlan.named")
                .satisfies(refusal -> {
                    append("lines", "a\nb\n");
                    drain(plan(onlyB())
                            .named(String.valueOf(refusal.getMessage()).replaceFirst(".*'(unnamed-\\w+)'.*", "$1")));
                });
        assertThat(totals(counts())).isEqualTo(Map.of("a", 1L, "b", 1L));
    }

    @Test
    void aNamedJobMayBeEditedAndAnotherNameIsRefused() throws Exception {
        append("lines", "a\nb\n");
        drain(plan(onlyA()));
        drain(plan(onlyA()).named("first"));
        append("lines", "a\nb\n");

        assertThatThrownBy(() -> drain(plan(onlyA()).named("second"))).hasMessageContainingAll("'first'", "'second'");
        drain(plan(onlyB()).named("first"));
        assertThat(totals(counts())).isEqualTo(Map.of("a", 1L, "b", 1L));
    }

    @Test
    void anAddedStoreCatchesUpFromTheStartWhileTheOthersCountOnlyWhatIsNew() throws Exception {
        append("lines", "a b\n".repeat(1_000));
        run(wordCount(lines(), counts()), Options.none());
        append("lines", "a c\n".repeat(1_000));

        var lines = lines();
        try (RunningJob running = start(Tail.all(
                wordCount(lines, counts()),
                Producer.source(lines).sumByKey(store("added"), (line, out) -> out.emit(line, 1L))))) {
            running.drain();
            assertThat(running.progress())
                    .extracting(RunningJob.OutputProgress::events)
                    .containsExactly(1_000L, 2_000L);
        }
        assertThat(totals(counts())).isEqualTo(Map.of("a", 2_000L, "b", 1_000L, "c", 1_000L));
        assertThat(totals(store("added"))).isEqualTo(Map.of("a b", 1_000L, "a c", 1_000L));
    }

    private Tail onlyA() {
        return Producer.source(lines())
                .filter(line -> line.equals("a"))
                .sumByKey(counts(), (line, out) -> out.emit(line, 1L));
    }

    private Tail onlyB() {
        return Producer.source(lines())
                .filter(line -> line.equals("b"))
                .sumByKey(counts(), (line, out) -> out.emit(line, 1L));
    }

    private static StormPlan plan(Tail job) {
        return StormPlatform.local().plan(job);
    }

    private static void drain(StormPlan plan) throws InterruptedException {
        try (RunningJob running = plan.start()) {
            running.drain();
        }
    }
}
