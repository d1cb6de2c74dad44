package dev.tallybird.memory;

import dev.tallybird.explain.Explanation;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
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
import java.util.Set;

/** A checked job. Each run starts from empty stores. */
public final class MemoryPlan {
    private final Plan plan;

    MemoryPlan(Plan plan) {
        this.plan = plan;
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
     * @throws TallybirdException naming the record, if one cannot be parsed or makes a function throw
     */
    public MemoryResult run(DateRange range) {
        var result = new MemoryResult(plan.outputs());
        try (var interpreter = new Interpreter(plan.steps(), result)) {
            for (Event event : readByTime(range)) {
                try {
                    interpreter.emit(event.origin().step(), event.value(), event.time());
                } catch (RuntimeException e) {
                    throw Blame.record(event::place, e);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return result;
    }

    private List<Event> readByTime(DateRange range) throws IOException {
        var all = new ArrayList<Event>();
        for (Origin origin : plan.origins()) {
            Archive<?> archive = origin.source().archive().orElseThrow();
            Archive.Offer offer = archive.offer(range);
            for (Input input : offer.inputs()) {
                for (Split split : archive.split(input, Math.max(1, input.size()))) {
                    read(origin, split, all);
                }
            }
            all.removeIf(event ->
                    event.origin().id().equals(origin.id()) && !offer.range().contains(event.time()));
        }
        all.sort(Comparator.comparingLong(Event::time));
        return all;
    }

    private static void read(Origin origin, Split split, List<Event> into) throws IOException {
        try (Events<?> events = open(origin, split)) {
            try {
                for (long index = 0; events.advance(); index++) {
                    into.add(new Event(Blame.requireValue(events.value()), events.time(), origin, split, index));
                }
            } catch (RuntimeException e) {
                throw Blame.record(events::place, e);
            }
        }
    }

    private static Events<?> open(Origin origin, Split split) throws IOException {
        return origin.source().archive().orElseThrow().open(split);
    }

    private record Event(Object value, long time, Origin origin, Split split, long index) {
        /** Finds the record again, since working out every event's place up front would be slow. */
        String place() {
            try (Events<?> events = open(origin, split)) {
                for (long i = 0; i <= index; i++) {
                    events.advance();
                }
                return events.place();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
