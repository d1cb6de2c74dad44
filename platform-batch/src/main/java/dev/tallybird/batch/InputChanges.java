package dev.tallybird.batch;

import dev.tallybird.source.Input;
import dev.tallybird.target.Progress.InputRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares the inputs that a run finds with those that an output has recorded. An input is known by its content. */
final class InputChanges {
    private final Map<SourceInput, InputRecord> unchanged = new HashMap<>();
    private final List<InputRecord> unmatched;
    private final Set<SourceInput> unknown;
    private final Set<String> currentSources;
    private final List<String> changed = new ArrayList<>();

    InputChanges(List<InputRecord> recorded, List<SourceInput> found, Set<String> currentSources) throws IOException {
        this.unmatched = new ArrayList<>(recorded);
        this.unknown = new LinkedHashSet<>(found);
        this.currentSources = currentSources;
        // The closest matches go first, so that a copy is never taken for its original.
        match(
                Input::name,
                (old, now) -> now.input.equals(old.input()) && now.input.stamp() != Input.UNKNOWN_STAMP,
                this::keep);
        match(Input::name, InputChanges::sameContent, this::keep);
        match(Input::size, InputChanges::sameContent, this::keep);
        match(Input::name, (old, now) -> old.present() || now.hasGrownFrom(old), this::change);
        // Any new input could be any vanished one, renamed and grown. Reading it once for each would be quadratic.
        TreeSet<Long> vanished = unmatched.stream()
                .filter(InputRecord::present)
                .map(old -> old.input().size())
                .collect(Collectors.toCollection(TreeSet::new));
        for (SourceInput now : unknown) {
            now.digestPrefixes(vanished);
        }
        match(input -> "", (old, now) -> old.present() && now.hasGrownFrom(old), this::change);
    }

    /** What was recorded of {@code input}, unless it is new or has changed. */
    Optional<InputRecord> recordOf(SourceInput input) {
        return Optional.ofNullable(unchanged.get(input));
    }

    /** The names of the inputs whose content is not what was read. */
    List<String> changed() {
        return changed;
    }

    /** The inputs that were read and are no longer there. */
    List<InputRecord> gone() {
        return unmatched;
    }

    /** Whether a recorded input has just been renamed, deleted or put back. */
    boolean anyMoved() {
        return unmatched.stream().anyMatch(InputRecord::present)
                || unchanged.entrySet().stream()
                        .anyMatch(kept -> !kept.getValue().present()
                                || !kept.getValue()
                                        .input()
                                        .name()
                                        .equals(kept.getKey().input.name()));
    }

    private static boolean sameContent(InputRecord old, SourceInput now) throws IOException {
        return old.input().size() == now.input.size() && old.fingerprint().equals(now.fingerprint());
    }

    private void keep(InputRecord old, SourceInput now) {
        unchanged.put(now, old);
    }

    private void change(InputRecord old, SourceInput now) {
        changed.add(
                old.input().name().equals(now.input.name())
                        ? now.input.name()
                        : old.input().name() + " (now " + now.input.name() + ")");
    }

    private void match(
            Function<Input, Object> candidateKey, Sameness same, BiConsumer<InputRecord, SourceInput> onMatch)
            throws IOException {
        Map<Object, List<SourceInput>> candidates =
                unknown.stream().collect(Collectors.groupingBy(now -> candidateKey.apply(now.input)));
        var left = new ArrayList<InputRecord>();
        for (InputRecord old : unmatched) {
            SourceInput now =
                    firstMatch(old, candidates.getOrDefault(candidateKey.apply(old.input()), List.of()), same);
            if (now == null) {
                left.add(old);
            } else {
                unknown.remove(now);
                onMatch.accept(old, now);
            }
        }
        unmatched.clear();
        unmatched.addAll(left);
    }

    private @Nullable SourceInput firstMatch(InputRecord old, List<SourceInput> candidates, Sameness same)
            throws IOException {
        for (SourceInput now : candidates) {
            // A source's id can change with the job. Its inputs must not count twice for that.
            boolean sameSource = old.source().equals(now.source) || !currentSources.contains(old.source());
            if (sameSource && unknown.contains(now) && same.test(old, now)) {
                return now;
            }
        }
        return null;
    }

    private interface Sameness {
        boolean test(InputRecord old, SourceInput now) throws IOException;
    }
}
