package dev.tallybird.memory;

import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.count.CounterSheet;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.EventPlace;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** A checked job. Each run starts from empty stores. */
public final class MemoryPlan {
    private final Plan plan;
    private final OptionalLong foldingSeed;
    private final boolean keepsDeltas;

    MemoryPlan(Plan plan) {
        this(plan, OptionalLong.empty(), false);
    }

    private MemoryPlan(Plan plan, OptionalLong foldingSeed, boolean keepsDeltas) {
        this.plan = plan;
        this.foldingSeed = foldingSeed;
        this.keepsDeltas = keepsDeltas;
    }

    /** This plan, but folding deltas into changes at random wherever an engine may. Otherwise each delta is a change of its own. */
    public MemoryPlan folding(long seed) {
        return new MemoryPlan(plan, OptionalLong.of(seed), keepsDeltas);
    }

    /** This plan, but with results that keep {@linkplain MemoryResult#deltas each delta}. */
    public MemoryPlan keepingDeltas() {
        return new MemoryPlan(plan, foldingSeed, true);
    }

    public Explanation explain() {
        var stage = new Explanation.Stage(
                "calling thread",
                List.of(),
                plan.steps().stream().map(Step::describe).toList(),
                List.of());
        return new Explanation("memory", List.of(stage), plan.unusedOptions(Set.of()));
    }

    public MemoryResult run() {
        return run(DateRange.ALL);
    }

    /**
     * Runs the job over the events in {@code range}.
     *
     * @throws TallybirdException naming the record, if one cannot be parsed or makes a function throw, and there is no trap
     */
    public MemoryResult run(DateRange range) {
        var result = new MemoryResult(plan, keepsDeltas);
        try (var interpreter =
                new Interpreter(plan, result, foldingSeed.isPresent() ? new Folding(foldingSeed.getAsLong()) : null)) {
            DateRange answerable = interpreter.openServices(range);
            try (CounterSheet.Use counting = result.sheet.use()) {
                for (Event event : readByTime(answerable, result)) {
                    interpreter.release(OptionalLong.of(event.time()));
                    interpreter.run(event.source(), event.value(), event.time(), event.place());
                }
                interpreter.release(OptionalLong.empty());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        result.finish(range);
        return result;
    }

    private List<Event> readByTime(DateRange range, MemoryResult result) throws IOException {
        var all = new ArrayList<Event>();
        for (Origin origin : plan.origins()) {
            Archive<?> archive = origin.source().archive().orElseThrow();
            Archive.Offer offer = archive.offer(range);
            for (Input input : offer.inputs()) {
                for (Split split : archive.split(input, Math.max(1, input.size()))) {
                    read(origin.step(), archive, split, offer.range(), result, all);
                }
            }
        }
        all.sort(Comparator.comparingLong(Event::time));
        return all;
    }

    private void read(
            Step source, Archive<?> archive, Split split, DateRange range, MemoryResult result, List<Event> into)
            throws IOException {
        try (Events<?> events = archive.open(split)) {
            for (long index = 0; ; ) {
                try {
                    if (!events.advance()) {
                        return;
                    }
                    Object value = Blame.requireValue(events.value());
                    long time = events.time();
                    if (range.contains(time)) {
                        // Finding a place again is slow, but with no trap it happens only once.
                        Supplier<String> place = plan.trap().isEmpty()
                                ? new EventPlace(archive, split, index)
                                : events.place()::toString;
                        into.add(new Event(source, value, time, place));
                    }
                    index++;
                } catch (RuntimeException e) {
                    Sink<?> trap = plan.trap()
                            .orElseThrow(() -> Blame.record(events::place, e))
                            .sink();
                    result.append(trap, Blame.unreadable(events, e), 0);
                }
            }
        }
    }

    private record Event(Step source, Object value, long time, Supplier<String> place) {}
}
