package dev.tallybird.internal.fusion;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Lookup;
import dev.tallybird.source.Events;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * All the operators from one source to the outlets, linked into one call. Each event passes through completely before the
 * next is read, and through a fork's branches in the order of their steps. Owned by one thread.
 */
public final class FusedChain implements Closeable {
    private final List<Lookup<?, ?>> lookups = new ArrayList<>();
    private final Outlet[] outlets;
    private final Push<Object> head;

    /**
     * Links the operators and opens their services.
     *
     * @param steps in order, from the source's step to those that have outlets; inputs from elsewhere are ignored
     * @param outlets by the id of a sum or write step; a write that has none only passes its values on
     */
    public FusedChain(List<Step> steps, Map<Integer, Outlet> outlets) throws IOException {
        this.outlets = outlets.values().stream().distinct().toArray(Outlet[]::new);
        var consumers = new HashMap<Integer, Push<Object>>();
        try {
            for (int i = steps.size() - 1; i > 0; i--) {
                Step step = steps.get(i);
                Push<Object> push = link(step, outlets.get(step.id()), consumers.get(step.id()));
                step.inputs()
                        .forEach(input ->
                                consumers.merge(input, push, (later, earlier) -> new Pushes.Fork<>(earlier, later)));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        head = requireNonNull(consumers.get(steps.get(0).id()));
    }

    /**
     * Pushes events through. Cells may stay in the outlets until they are flushed.
     *
     * @param wanted sees every event's time, and says whether to push the event
     * @throws RecordException naming the record that could not be parsed or processed
     */
    public void run(Events<?> events, LongPredicate wanted) throws IOException {
        try {
            while (events.advance()) {
                Object value = Blame.requireValue(events.value());
                long time = events.time();
                if (wanted.test(time)) {
                    head.accept(value, time);
                    for (Outlet outlet : outlets) {
                        outlet.settle();
                    }
                }
            }
        } catch (RuntimeException e) {
            throw Blame.record(events::place, e);
        }
    }

    @Override
    public void close() throws IOException {
        for (Lookup<?, ?> lookup : lookups) {
            lookup.close();
        }
    }

    private Push<Object> link(Step step, @Nullable Outlet outlet, @Nullable Push<Object> next) throws IOException {
        if (outlet != null) {
            Push<Object> inlet = erase(outlet.inlet(step));
            return next == null ? inlet : new Pushes.Fork<>(inlet, next);
        }
        requireNonNull(next);
        Operation operation = step.operation();
        if (operation instanceof Operation.Transform<?, ?> transform) {
            return erase(new Pushes.Transform<>(step.label(), transform.function(), next));
        } else if (operation instanceof Operation.Filter<?> filter) {
            return erase(new Pushes.Filter<>(step.label(), filter.condition(), FusedChain.erase(next)));
        } else if (operation instanceof Operation.FlatMap<?, ?> flatMap) {
            return erase(new Pushes.FlatMap<>(step.label(), flatMap.function(), next));
        } else if (operation instanceof Operation.WithTime) {
            return new Pushes.WithTime<>(erase(next));
        } else if (operation instanceof Operation.LeftJoin<?, ?> join) {
            Lookup<?, ?> lookup = join.service().preferredView().orElseThrow().open();
            lookups.add(lookup);
            return erase(new Pushes.LeftJoin<>(step.label(), lookup, FusedChain.erase(next)));
        }
        return next;
    }

    @SuppressWarnings("unchecked") // Producer's methods have checked that each step's input fits.
    private static <T> Push<T> erase(Push<?> push) {
        return (Push<T>) push;
    }
}
