package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.batch.BatchResult.Outcome;
import dev.tallybird.batch.BatchResult.OutputResult;
import dev.tallybird.batch.internal.EventTally;
import dev.tallybird.batch.internal.JobReport;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Progress.InputRecord;
import dev.tallybird.target.Publication;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Works out what one run must read for one output, and what it may publish afterwards. */
final class OutputUpdate {
    final OutputPlan plan;
    private final BatchTarget target;
    private final Batcher batcher;
    private final long lastVersion;
    private final Progress last;
    private final List<SourceInput> inputs;
    private final InputChanges changes;
    private final long start;
    /** Events from here on wait. */
    private final long limit;

    private final boolean endIsDeclared;
    private boolean rebuilds;

    OutputUpdate(
            OutputPlan plan,
            DateRange range,
            long now,
            PipeFactory pipes,
            Function<Pipe.Read, List<SourceInput>> inputsOf)
            throws IOException {
        this.plan = plan;
        this.target = plan.target();
        this.batcher = plan.output().batcher();
        Optional<BatchTarget.Published> newest = target.newest();
        this.lastVersion = newest.map(BatchTarget.Published::number).orElse(0L);
        long wantedStart = range.hasStart() ? edgeAtOrBefore(range.start()) : Long.MIN_VALUE;
        this.last = newest.map(BatchTarget.Published::progress)
                .orElse(new Progress(new DateRange(wantedStart, wantedStart), List.of()));
        this.start = range.hasStart()
                ? Math.min(wantedStart, last.covered().start())
                : last.covered().start();

        PipeFactory.Available available = pipes.produce(
                plan.output(),
                new DateRange(start, Math.max(range.end(), last.covered().end())));
        long offeredEnd = available.range().end();

        this.endIsDeclared = offeredEnd != Long.MAX_VALUE;
        this.limit = Math.max(
                last.covered().end(),
                endIsDeclared ? edgeAtOrBefore(offeredEnd) : batcher.startOf(batcher.firstOpenAt(now)));

        List<Pipe.Read> reads = Pipe.readsOf(available.pipes());
        this.inputs =
                reads.stream().flatMap(read -> inputsOf.apply(read).stream()).toList();
        this.changes = new InputChanges(
                last.inputs(),
                inputs,
                reads.stream().map(read -> read.origin.id()).collect(Collectors.toSet()));
        if (!changes.changed().isEmpty()) {
            rebuild(String.join(", ", changes.changed()) + " changed");
        } else if (start < last.covered().start()) {
            rebuild("its start moved back");
        }
    }

    /** For each input that must be read, the times to take from it. */
    Map<SourceInput, DateRange> windows() {
        var windows = new LinkedHashMap<SourceInput, DateRange>();
        for (SourceInput input : inputs) {
            Optional<InputRecord> known = rebuilds ? Optional.empty() : changes.recordOf(input);
            if (known.isEmpty()) {
                windows.put(input, new DateRange(start, limit));
            } else if (known.get().waiting().since() < limit) {
                windows.put(input, new DateRange(last.covered().end(), limit));
            }
        }
        return windows;
    }

    /** Turns to a rebuild, and returns true, if events belong in the middle of sums whose order matters. */
    boolean mustStartOver(Map<SourceInput, EventTally> tallies) {
        if (!plan.isOrdered() || rebuilds) {
            return false;
        }
        tallies.forEach((input, tally) -> {
            if (tally.added() > 0 && tally.oldestAdded() < last.covered().end()) {
                rebuild(input.input.name()
                        + " has events for batches that are already summed, and their order matters");
            }
        });
        return rebuilds;
    }

    /** The progress that this run's parts amount to. Fails, before anything is published, if it would have a hole. */
    Progress progressAfter(Map<SourceInput, EventTally> tallies) throws IOException {
        long end = endIsDeclared ? limit : last.covered().end();
        for (EventTally tally : tallies.values()) {
            if (tally.added() > 0) {
                end = Math.max(
                        end,
                        batcher.rangeOf(batcher.batchOf(tally.newestAdded())).end());
            }
        }
        var records = new ArrayList<InputRecord>();
        for (SourceInput input : inputs) {
            EventTally tally = tallies.get(input);
            Optional<InputRecord> known = changes.recordOf(input);
            records.add(new InputRecord(
                    input.origin.id(),
                    input.input,
                    known.isPresent() ? known.get().fingerprint() : input.fingerprint(),
                    tally == null ? known.orElseThrow().span() : tally.span(),
                    tally == null ? known.orElseThrow().waiting() : tally.waiting(),
                    true));
        }
        for (InputRecord gone : changes.gone()) {
            if (gone.waiting().since() < end) {
                throw new TallybirdException(
                        plan.place() + " cannot advance: " + gone.input().name() + " is gone, and "
                                + gone.waiting().events()
                                + " of its events were still waiting to be added. Put it back among the inputs");
            }
            records.add(new InputRecord(
                    gone.source(), gone.input(), gone.fingerprint(), gone.span(), gone.waiting(), false));
        }
        return new Progress(new DateRange(start, end), records);
    }

    OutputResult publish(String run, Progress progress, Map<SourceInput, EventTally> tallies, JobReport.Written written)
            throws IOException {
        Outcome outcome;
        if (progress.covered().isEmpty()) {
            outcome = Outcome.WAITING;
        } else if (!rebuilds && tallies.isEmpty() && progress.covered().equals(last.covered())) {
            outcome = Outcome.UP_TO_DATE;
        } else {
            outcome = rebuilds ? Outcome.REBUILT : Outcome.PUBLISHED;
        }
        // A rename or a deletion is recorded at once. Otherwise the next change under that name would be misread.
        boolean publishes = outcome == Outcome.UP_TO_DATE ? changes.anyMoved() : outcome != Outcome.WAITING;
        if (publishes) {
            List<String> parts = written.rows() == 0 ? List.of() : written.parts();
            target.publish(new Publication(lastVersion + 1, run, parts, outcome == Outcome.REBUILT, progress));
        }
        return new OutputResult(
                plan.output().label(),
                outcome,
                publishes ? lastVersion + 1 : lastVersion,
                progress.covered(),
                tallies.values().stream().mapToLong(EventTally::added).sum(),
                progress.inputs().stream()
                        .mapToLong(input -> input.waiting().events())
                        .sum(),
                windows().entrySet().stream()
                        .filter(window -> window.getValue().start() == start)
                        .mapToLong(window ->
                                requireNonNull(tallies.get(window.getKey())).early())
                        .sum(),
                written.rows(),
                written.shuffled());
    }

    List<SourceInput> inputs() {
        return inputs;
    }

    BatchTarget target() {
        return target;
    }

    private void rebuild(String reason) {
        rebuilds = true;
        List<String> needed = changes.gone().stream()
                .filter(gone -> !gone.span()
                        .intersect(new DateRange(start, last.covered().end()))
                        .isEmpty())
                .map(gone -> gone.input().name())
                .toList();
        if (!needed.isEmpty()) {
            throw new TallybirdException(plan.place() + " must be computed afresh, as " + reason + ". That needs "
                    + String.join(", ", needed) + ", which it holds but the source no longer has. Nothing was changed");
        }
    }

    private long edgeAtOrBefore(long time) {
        return batcher.startOf(batcher.batchOf(time));
    }
}
