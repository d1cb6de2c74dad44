package dev.tallybird.memory;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Change;
import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.timeline.Basis;
import dev.tallybird.internal.timeline.HeldTimeline;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Input;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one event at a time through the steps, depth first, on a stack of its own. */
final class Interpreter implements Closeable {
    private final Plan plan;
    private final MemoryResult result;
    private final @Nullable Folding folding;
    private final Map<Step, Lookup<?, ?>> lookups = new HashMap<>();
    private final Deque<Visit> stack = new ArrayDeque<>();

    Interpreter(Plan plan, MemoryResult result, @Nullable Folding folding) {
        this.plan = plan;
        this.result = result;
        this.folding = folding;
    }

    /** Opens every outside service, and returns the prefix of {@code wanted} for which they can all answer. */
    DateRange openServices(DateRange wanted) throws IOException {
        DateRange range = wanted;
        for (Step step : plan.steps()) {
            if (step.operation() instanceof Operation.LeftJoin<?, ?> join
                    && plan.junctions().storeReachedBy(step).isEmpty()) {
                Service<?, ?> service = join.service();
                range = range.intersect(service.available(wanted));
                if (service.timeline().isPresent()) {
                    range = range.intersect(load(step, service.timeline().get(), wanted));
                } else {
                    lookups.put(step, Lookups.ownView(step));
                }
            }
        }
        return range;
    }

    /** Emits the held changes that cannot wait for an event at {@code next}, or all if there is none. */
    void release(OptionalLong next) throws IOException {
        while (folding != null) {
            Folding.Held due = folding.takeDue(next).orElse(null);
            if (due == null) {
                return;
            }
            run(due.sum(), due.change(), due.time(), due.place());
        }
    }

    void run(Step from, Object value, long time, Supplier<String> place) throws IOException {
        try {
            follow(from, value, time, place);
        } catch (RuntimeException e) {
            throw Blame.record(place, e);
        }
    }

    private void follow(Step from, Object value, long time, Supplier<String> place) throws IOException {
        handOn(from, value, null);
        while (!stack.isEmpty()) {
            Visit visit = stack.element();
            try {
                if (visit.outputs == null) {
                    visit.outputs = apply(visit, time, place);
                }
                if (visit.outputs.hasNext()) {
                    handOn(visit.step, Blame.requireValue(visit.outputs.next()), visit.joined);
                } else {
                    stack.pop();
                }
            } catch (RuntimeException e) {
                RuntimeException blamed = Blame.step(visit.step.label(), e);
                Sink<?> trap = plan.trap().orElseThrow(() -> blamed).sink();
                result.append(trap, Blame.trapped(place, visit.step.label(), visit.value, blamed), time);
                stack.pop();
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Lookup<?, ?> lookup : lookups.values()) {
            lookup.close();
        }
    }

    private <T, K, W> DateRange load(Step join, Timeline<T, K, W> timeline, DateRange wanted) throws IOException {
        Basis<K, W> basis = Basis.of(timeline, wanted);
        var held = new HeldTimeline<>(timeline, basis.snapshot());
        lookups.put(join, held);
        for (Input input : basis.inputs()) {
            held.addInput(input, basis.times()::contains);
        }
        return basis.answerable();
    }

    private void handOn(Step from, Object value, @Nullable Store<?, ?> joined) {
        List<Step> consumers = plan.dataflow().consumersOf(from);
        for (int i = consumers.size() - 1; i >= 0; i--) {
            stack.push(new Visit(consumers.get(i), value, joined));
        }
    }

    @SuppressWarnings("unchecked") // Producer's methods have checked that each step's input fits.
    private Iterator<?> apply(Visit visit, long time, Supplier<String> place) throws IOException {
        Operation operation = visit.step.operation();
        Object value = visit.value;
        if (operation instanceof Operation.Transform) {
            return one(Blame.requireValue(
                    ((Operation.Transform<Object, ?>) operation).function().apply(value)));
        } else if (operation instanceof Operation.Filter) {
            return ((Operation.Filter<Object>) operation).condition().test(value)
                    ? one(value)
                    : Collections.emptyIterator();
        } else if (operation instanceof Operation.FlatMap) {
            return Blame.requireValue(((Operation.FlatMap<Object, ?>) operation)
                            .function()
                            .apply(value))
                    .iterator();
        } else if (operation instanceof Operation.WithTime) {
            return one(new Timed<>(value, time));
        } else if (operation instanceof Operation.LeftJoin) {
            var pair = (Pair<Object, ?>) value;
            Output.ToStore own = plan.junctions().storeReachedBy(visit.step).orElse(null);
            Optional<?> match = own == null
                    ? ((Lookup<Object, ?>) requireNonNull(lookups.get(visit.step))).find(pair.key(), time)
                    : findInOwn((Store<Object, ?>) own.store(), visit, pair.key(), time);
            return one(Pair.of(pair.key(), new Joined<>(pair.value(), match)));
        } else if (operation instanceof Operation.Sum) {
            return add((Operation.Sum<Object, ?, ?>) operation, visit, time, place);
        } else if (operation instanceof Operation.Write<?> write) {
            result.append(write.sink(), value, time);
        }
        return one(value);
    }

    private Optional<?> findInOwn(Store<Object, ?> store, Visit visit, Object key, long time) {
        visit.joined = store;
        return result.totalsOf(store)
                .seenAt(
                        key,
                        time,
                        plan.junctions().at(store).orElseThrow().loops().contains(visit.step));
    }

    private <K, V> Iterator<?> add(Operation.Sum<Object, K, V> sum, Visit visit, long time, Supplier<String> place) {
        Totals<K, V> totals = result.totalsOf(sum.store());
        boolean fromLoop = sum.store().equals(visit.joined);
        var changes = new ArrayList<Pair<K, Change<V>>>();
        for (Pair<K, V> pair : sum.pairsOf(visit.value)) {
            var change = Pair.of(
                    pair.key(), new Change<>(totals.add(pair.key(), pair.value(), time, fromLoop), pair.value()));
            result.keep(sum.store(), pair, time);
            if (folding == null || plan.junctions().at(sum.store()).isEmpty()) {
                changes.add(change);
            } else {
                folding.fold(visit.step, plan.junctions().at(sum.store()).orElseThrow(), change, time, place)
                        .ifPresent(changes::add);
            }
        }
        return changes.iterator();
    }

    private static Iterator<?> one(Object value) {
        return List.of(value).iterator();
    }

    /** A value at a step, and what is left of that step's outputs. */
    private static final class Visit {
        final Step step;
        final Object value;
        /** The job's own store that the value was last joined against. */
        @Nullable
        Store<?, ?> joined;

        @Nullable
        Iterator<?> outputs;

        Visit(Step step, Object value, @Nullable Store<?, ?> joined) {
            this.step = step;
            this.value = value;
            this.joined = joined;
        }
    }
}
