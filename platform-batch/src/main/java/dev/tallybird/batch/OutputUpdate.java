package dev.tallybird.batch;

import dev.tallybird.TallybirdException;
import dev.tallybird.batch.BatchResult.Outcome;
import dev.tallybird.batch.BatchResult.OutputResult;
import dev.tallybird.batch.internal.EventTally;
import dev.tallybird.batch.internal.JobReport;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.timeline.Snapshot;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what one run must read of an output's own events, and what it may publish afterwards. */
final class OutputUpdate {
    final OutputPlan plan;
    final long start;
    /** Events from here on wait. */
    final long limit;

    private final BatchTarget target;
    private final Batcher batcher;
    private final long lastVersion;
    private final Progress last;
    private final List<SourceInput> inputs;
    private final InputChanges changes;
    private final boolean endIsDeclared;

    /** Just after the newest event of any recorded input, waiting ones included. */
    private final long recordedTo;

    private boolean rebuilds;

    OutputUpdate(OutputPlan plan, Optional<BatchTarget.Published> newest, DateRange range, long now, PipeFactory pipes)
            throws IOException {
        this.plan = plan;
        this.target = plan.target();
        this.batcher = plan.output().batcher();
        this.lastVersion = newest.map(BatchTarget.Published::number).orElse(0L);
        long wantedStart = range.hasStart() ? edgeAtOrBefore(range.start()) : Long.MIN_VALUE;
        this.last = newest.map(BatchTarget.Published::progress)
                .orElse(new Progress(new DateRange(wantedStart, wantedStart), List.of()));
        this.start = range.hasStart()
                ? Math.min(wantedStart, last.covered().start())
                : last.covered().start();

        this.recordedTo = ownRecords()
                .map(InputRecord::span)
                .filter(span -> !span.isEmpty())
                .mapToLong(DateRange::end)
                .max()
                .orElse(start);
        long wantedEnd = Math.max(range.end(), last.covered().end());
        PipeFactory.Pipe pipe = pipes.produce(
                plan, new DateRange(start, wantedEnd), new DateRange(Math.min(seenTo(), wantedEnd), wantedEnd));
        long closedEnd = batcher.startOf(batcher.firstOpenAt(now));
        // A batch that holds all time is always closed, and takes whatever the sources have so far.
        boolean takesAll = closedEnd == Long.MAX_VALUE && !range.hasEnd();
        this.endIsDeclared = pipe.endIsDeclared() && !takesAll;
        long end = Math.min(pipe.servicesEnd(), takesAll ? Long.MAX_VALUE : pipe.sourcesEnd());
        this.limit = Math.max(
                last.covered().end(),
                Math.min(
                        end == Long.MAX_VALUE ? end : edgeAtOrBefore(end), endIsDeclared ? Long.MAX_VALUE : closedEnd));

        this.inputs = pipe.inputs();
        this.changes = new InputChanges(
                ownRecords().toList(),
                inputs,
                plan.origins().stream().map(Origin::id).collect(Collectors.toSet()));
        if (!changes.changed().isEmpty()) {
            rebuild(String.join(", ", changes.changed()) + " changed");
        } else if (startMovedBack()) {
            rebuild("its start moved back");
        }
    }

    /** For each input that has events before {@code end} which the output lacks, the times to take from it. */
    Map<SourceInput, DateRange> windowsUpTo(long end) {
        var windows = new LinkedHashMap<SourceInput, DateRange>();
        for (SourceInput input : inputs) {
            if (isNew(input)) {
                windows.put(input, new DateRange(start, end));
            } else if (changes.recordOf(input).orElseThrow().waiting().since() < end) {
                windows.put(input, new DateRange(last.covered().end(), end));
            }
        }
        return windows;
    }

    boolean isNew(SourceInput input) {
        return rebuilds || changes.recordOf(input).isEmpty();
    }

    /** Every event that the output holds, and will keep, is before this time. */
    long seenTo() {
        return rebuilds ? start : Math.max(start, Math.min(last.covered().end(), recordedTo));
    }

    boolean startMovedBack() {
        return start < last.covered().start();
    }

    /** Whether the run adds to a version that holds events. */
    boolean keepsEvents() {
        return seenTo() > start;
    }

    /** The version that the run adds to, for a store that has one. */
    Optional<Snapshot<?, ?>> base() {
        return rebuilds || lastVersion == 0
                ? Optional.empty()
                : plan.sum()
                        .map(sum -> new Snapshot<>(
                                sum.store(), lastVersion, last.covered().end()));
    }

    List<InputRecord> recorded() {
        return last.inputs();
    }

    /** Why the output must be computed afresh, if events belong in the middle of sums whose order matters. */
    Optional<String> disorder(Map<SourceInput, EventTally> tallies) {
        return tallies.entrySet().stream()
                .filter(read -> plan.isOrdered() && read.getValue().oldestAdded() < seenTo())
                .findFirst()
                .map(read -> read.getKey().input.name()
                        + " has events for batches that are already summed, and their order matters");
    }

    /** The progress that this run's parts amount to. Fails, before anything is published, if it would have a hole. */
    Progress progressAfter(Map<SourceInput, EventTally> tallies, List<InputRecord> background) throws IOException {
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
                    input.source,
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
        records.addAll(background);
        return new Progress(new DateRange(start, end), records);
    }

    OutputResult publish(
            String run,
            Progress progress,
            Background background,
            Map<SourceInput, EventTally> tallies,
            JobReport.Written written)
            throws IOException {
        Outcome outcome;
        if (progress.covered().isEmpty()) {
            outcome = Outcome.WAITING;
        } else if (!rebuilds && tallies.isEmpty() && progress.covered().equals(last.covered())) {
            outcome = Outcome.UP_TO_DATE;
        } else {
            outcome = rebuilds && lastVersion > 0 ? Outcome.REBUILT : Outcome.PUBLISHED;
        }
        // A rename or a deletion is recorded at once. Otherwise the next change under that name would be misread.
        boolean publishes = outcome == Outcome.UP_TO_DATE
                ? changes.anyMoved() || background.anyMoved()
                : outcome != Outcome.WAITING;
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
                tallies.entrySet().stream()
                        .filter(read -> isNew(read.getKey()))
                        .mapToLong(read -> read.getValue().early())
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

    boolean rebuilds() {
        return rebuilds;
    }

    /** Has the output computed afresh, or fails if that needs an input that is gone. */
    void rebuild(String reason) {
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

    private Stream<InputRecord> ownRecords() {
        return last.inputs().stream().filter(recorded -> !Background.isIn(recorded));
    }

    private long edgeAtOrBefore(long time) {
        return batcher.startOf(batcher.batchOf(time));
    }
}
