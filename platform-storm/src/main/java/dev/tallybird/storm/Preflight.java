package dev.tallybird.storm;

import dev.tallybird.TallybirdException;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds what would make a topology fail or count twice, before any of it runs. */
final class Preflight {
    private Preflight() {}

    /** Checks that the sources are there, and that no offline layer has another schema. Writes nothing. */
    static void checkInputs(JobSpec spec) throws IOException {
        for (JobSpec.Flow flow : spec.flows()) {
            if (flow.inlet() instanceof JobSpec.FromSource source) {
                requireThere(source.log());
            }
        }
        for (JobSpec.Stage stage : spec.stages()) {
            for (Step step : stage.steps()) {
                if (step.operation() instanceof Operation.LeftJoin
                        && stage.feeds().stream().noneMatch(feed -> feed.steps().contains(step.id()))) {
                    Log<?> updates = step.service()
                            .timeline()
                            .flatMap(timeline -> timeline.source().log())
                            .orElse(null);
                    if (updates != null) {
                        requireThere(updates);
                    }
                }
            }
        }
        for (Destination destination : spec.destinations()) {
            Store<?, ?> store = destination.store();
            if (store != null && store.offlineLayer().isPresent()) {
                try (OfflineReader versions = store.offlineLayer().get().openReader(store.schema());
                        OfflineReader.Version unused = versions.newest().orElse(null)) {
                    // Opening a version checks its schema.
                }
            }
        }
    }

    /** Checks the outputs, and notes in them whose they are. Each is added to {@code opened}, for the caller to close. */
    static void prepareOutputs(JobSpec spec, Ownership ownership, List<ShardPositions> opened) throws IOException {
        for (Destination destination : spec.destinations()) {
            opened.add(new ShardPositions(List.of(destination.target())));
        }
        checkSourceIds(spec, opened);
        List<OutboxReaders> readers = OutboxReaders.check(spec, opened);
        ownership.claim(ownership.check(spec, opened), spec, opened);
        for (OutboxReaders each : readers) {
            each.enrol();
        }
    }

    static void close(List<ShardPositions> opened) throws IOException {
        for (ShardPositions positions : opened) {
            positions.close();
        }
    }

    /** Refuses a job that would read again, under another id or by another route, what an output already holds. */
    private static void checkSourceIds(JobSpec spec, List<ShardPositions> destinations) throws IOException {
        var stored = new ArrayList<Set<String>>();
        for (ShardPositions positions : destinations) {
            stored.add(positions.read().keySet().stream()
                    .map(SourcePartition::source)
                    .collect(Collectors.toCollection(TreeSet::new)));
        }
        for (int i = 0; i < stored.size(); i++) {
            Destination destination = spec.destinations().get(i);
            Set<String> planned = sourcesFeeding(spec, i);
            // One source has left while another joined: that is how a renamed source looks.
            if (!stored.get(i).containsAll(planned) && !planned.containsAll(stored.get(i))) {
                throw new TallybirdException(destination.output() + " has positions for the sources " + stored.get(i)
                        + ", but this job feeds it from " + planned
                        + ", so events could be counted twice. Give a source its old id with"
                        + " Source.withId, or start on an empty store");
            }
            // A store and its outbox keep positions apart, so a source that moved between them would start over.
            Store<?, ?> store = destination.store();
            for (int other = 0; store != null && other < stored.size(); other++) {
                if (other != i
                        && store.equals(spec.destinations().get(other).store())
                        && !Collections.disjoint(planned, stored.get(other))) {
                    throw new TallybirdException("one of the sources " + stored.get(other) + " of "
                            + destination.output() + " has gained or lost a join since the last run, so its events"
                            + " would be counted twice. Undo that change, or start on an empty store");
                }
            }
        }
    }

    private static void requireThere(Log<?> log) throws IOException {
        try (LogReader reader = log.openReader()) {
            reader.partitions(Map.of());
        }
    }

    private static Set<String> sourcesFeeding(JobSpec spec, int destination) {
        return spec.flows().stream()
                .filter(flow -> flow.feeds(destination))
                .map(JobSpec.Flow::source)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
