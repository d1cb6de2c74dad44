package dev.tallybird.internal.fusion;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Trapped;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Lookup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Links steps into pushes, from the last to the first. */
final class Linker {
    /** How many operators may be on the stack at once. */
    private static final int MAX_DEPTH = 128;

    final List<Lookup<?, ?>> opened = new ArrayList<>();
    final List<GatheredJoin<?, ?, ?>> gathered = new ArrayList<>();
    final Culprit culprit = new Culprit();
    final Backlog backlog = new Backlog(culprit);
    final @Nullable Push<Trapped> trap;
    /** How long the backlog may grow, or 0 if no value ever waits in it. */
    int backlogLimit;

    private final Map<Integer, Outlet> outlets;
    private final Map<Integer, Lookup<?, ?>> lookupOfStep = new HashMap<>();
    private final Map<Integer, Deque<Push<Object>>> consumers = new HashMap<>();
    private final Map<String, Integer> stepsOfKind = new HashMap<>();

    Linker(List<Step> steps, Map<Integer, Outlet> outlets) {
        this.outlets = outlets;
        this.trap = steps.stream()
                .filter(step -> step.operation() instanceof Operation.Trap)
                .findFirst()
                .map(step -> Linker.<Trapped>erase(
                        requireNonNull(outlets.get(step.id())).inlet(step)))
                .orElse(null);
    }

    void link(List<Step> steps, Lookups lookups, boolean gathers) throws IOException {
        var depths = new HashMap<Integer, Integer>();
        for (Step step : steps) {
            stepsOfKind.put(
                    step.operation().kind(),
                    stepsOfKind.getOrDefault(step.operation().kind(), 0) + 1);
            depths.put(
                    step.id(),
                    1
                            + step.inputs().stream()
                                    .mapToInt(input -> depths.getOrDefault(input, 0))
                                    .max()
                                    .orElse(0));
            if (step.operation() instanceof Operation.LeftJoin && !outlets.containsKey(step.id())) {
                Lookup<?, ?> lookup = lookups.open(step);
                opened.add(lookup);
                lookupOfStep.put(step.id(), lookup);
                backlogLimit = Math.max(backlogLimit, gathers && lookup.keysPerCall() > 1 ? lookup.keysPerCall() : 0);
            }
        }
        boolean gathering = backlogLimit > 0;
        if (depths.values().stream().anyMatch(depth -> depth >= MAX_DEPTH)) {
            backlogLimit = Math.max(backlogLimit, 1);
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            if (step.operation() instanceof Operation.Trap) {
                continue;
            }
            Push<Object> push = link(step, gathering);
            int band = requireNonNull(depths.get(step.id())) / MAX_DEPTH;
            for (int input : step.inputs()) {
                boolean crosses = depths.getOrDefault(input, 0) / MAX_DEPTH < band;
                consumers
                        .computeIfAbsent(input, id -> new ArrayDeque<>())
                        .addFirst(crosses ? backlog.deferring(push) : push);
            }
        }
    }

    /** Where the values that a step emits go. */
    Push<Object> after(int step) {
        List<Push<Object>> branches = List.copyOf(consumers.getOrDefault(step, new ArrayDeque<>()));
        return switch (branches.size()) {
            case 1 -> branches.get(0);
            case 2 -> new Pushes.Fork<>(branches.get(0), branches.get(1));
            default -> new Pushes.FanOut<>(branches);
        };
    }

    private Push<Object> link(Step step, boolean gathering) {
        Operation operation = step.operation();
        Outlet outlet = outlets.get(step.id());
        Push<Object> next = after(step.id());
        if (outlet != null) {
            outlet.leadTo(next);
            Push<Object> inlet = guarded(step, trap == null ? outlet.inlet(step) : outlet.wholeInlet(step));
            Push<Object> inTurn = backlogLimit > 0 ? backlog.inTurn(inlet) : inlet;
            return operation instanceof Operation.Write && consumers.containsKey(step.id())
                    ? new Pushes.Fork<>(inTurn, next)
                    : inTurn;
        } else if (operation instanceof Operation.Transform<?, ?> transform) {
            return guarded(
                    step,
                    repeats(step)
                            ? PushCopies.TRANSFORM.make(step.label(), transform.function(), next)
                            : new Pushes.Transform<>(step.label(), transform.function(), next));
        } else if (operation instanceof Operation.Filter<?> filter) {
            return guarded(
                    step,
                    repeats(step)
                            ? PushCopies.FILTER.make(step.label(), filter.condition(), next)
                            : new Pushes.Filter<>(step.label(), filter.condition(), erase(next)));
        } else if (operation instanceof Operation.FlatMap<?, ?> flatMap) {
            return guarded(
                    step,
                    repeats(step)
                            ? PushCopies.FLAT_MAP.make(step.label(), flatMap.function(), next)
                            : new Pushes.FlatMap<>(step.label(), flatMap.function(), next));
        } else if (operation instanceof Operation.WithTime) {
            return new Pushes.WithTime<>(erase(next));
        } else if (operation instanceof Operation.LeftJoin) {
            return join(step, requireNonNull(lookupOfStep.get(step.id())), next, gathering);
        }
        return next;
    }

    /** A step that is the only one of its kind has its class to itself already. */
    private boolean repeats(Step step) {
        return stepsOfKind.getOrDefault(step.operation().kind(), 0) > 1;
    }

    private <K, V, W> Push<Object> join(Step step, Lookup<K, W> lookup, Push<Object> next, boolean gathering) {
        if (!gathering || lookup.keysPerCall() <= 1) {
            return guarded(step, new Pushes.LeftJoin<K, V, W>(step.label(), lookup, erase(next)));
        }
        var join = new GatheredJoin<K, V, W>(step.label(), lookup, erase(next));
        gathered.add(join);
        backlog.beforeEachRound(join::fetch);
        return erase(join.announcing(erase(backlog.deferring(guarded(step, join)))));
    }

    private Push<Object> guarded(Step step, Push<?> push) {
        return trap == null ? erase(push) : new Pushes.Guarded<>(erase(push), culprit, trap, step.label());
    }

    @SuppressWarnings("unchecked") // Producer's methods have checked that each step's input fits.
    private static <T> Push<T> erase(Push<?> push) {
        return (Push<T>) push;
    }
}
