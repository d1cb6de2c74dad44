package dev.tallybird.memory;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.internal.plan.Blame;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Lookup;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes one value at a time through the steps, depth first. */
final class Interpreter implements Closeable {
    private final Map<Integer, List<Step>> consumers = new HashMap<>();
    private final Map<Integer, Lookup<Object, Object>> lookups = new HashMap<>();
    private final MemoryResult result;

    Interpreter(List<Step> steps, MemoryResult result) {
        this.result = result;
        for (Step step : steps) {
            step.inputs()
                    .forEach(input -> consumers
                            .computeIfAbsent(input, id -> new ArrayList<>())
                            .add(step));
        }
    }

    /** Hands a value that {@code from} emits to each step that reads it. */
    void emit(Step from, Object value, long time) throws IOException {
        for (Step step : consumers.getOrDefault(from.id(), List.of())) {
            try {
                for (Object output : Blame.requireValue(apply(step, value, time))) {
                    emit(step, Blame.requireValue(output), time);
                }
            } catch (RuntimeException e) {
                throw Blame.step(step.label(), e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Lookup<?, ?> lookup : lookups.values()) {
            lookup.close();
        }
    }

    @SuppressWarnings("unchecked") // Producer's methods have checked that each step's input fits.
    private Iterable<?> apply(Step step, Object value, long time) throws IOException {
        Operation operation = step.operation();
        if (operation instanceof Operation.Transform) {
            return Collections.singletonList(
                    ((Operation.Transform<Object, ?>) operation).function().apply(value));
        } else if (operation instanceof Operation.Filter) {
            return ((Operation.Filter<Object>) operation).condition().test(value) ? List.of(value) : List.of();
        } else if (operation instanceof Operation.FlatMap) {
            return ((Operation.FlatMap<Object, ?>) operation).function().apply(value);
        } else if (operation instanceof Operation.WithTime) {
            return List.of(new Timed<>(value, time));
        } else if (operation instanceof Operation.LeftJoin) {
            if (!lookups.containsKey(step.id())) {
                lookups.put(
                        step.id(),
                        ((Operation.LeftJoin<Object, Object>) operation)
                                .service()
                                .preferredView()
                                .orElseThrow()
                                .open());
            }
            var pair = (Pair<?, ?>) value;
            return List.of(Pair.of(
                    pair.key(),
                    new Joined<>(pair.value(), lookups.get(step.id()).find(pair.key(), time))));
        } else if (operation instanceof Operation.Sum) {
            var sum = (Operation.Sum<Object, Object, Object>) operation;
            sum.pairs()
                    .apply(
                            value,
                            (key, delta) ->
                                    result.add(sum.store(), Blame.requireValue(key), Blame.requireValue(delta)));
            return List.of();
        } else if (operation instanceof Operation.Write<?> write) {
            result.append(write.sink(), value);
        }
        return List.of(value);
    }
}
