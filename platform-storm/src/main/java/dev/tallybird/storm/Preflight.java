package dev.tallybird.storm;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.LogReader;
import dev.tallybird.store.Store;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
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
            if (!flow.relayed()) {
                try (LogReader reader = flow.log().openReader()) {
                    reader.partitions(Map.of());
                }
            }
        }
        for (JobSpec.Destination destination : spec.destinations()) {
            Store<?, ?> store = destination.store();
            if (store != null && store.offlineLayer().isPresent()) {
                store.offlineLayer().get().target(store.schema()).newest();
            }
        }
    }

    /** Refuses a destination that one source has left while another joined: that is how a renamed source looks. */
    static void checkSourceIds(JobSpec spec, int destination, ShardPositions positions) throws IOException {
        Set<String> stored = positions.read().keySet().stream()
                .map(SourcePartition::source)
                .collect(Collectors.toCollection(TreeSet::new));
        Set<String> planned = spec.flows().stream()
                .filter(flow -> flow.feeds().stream().anyMatch(feed -> feed.destination() == destination))
                .map(JobSpec.Flow::source)
                .collect(Collectors.toCollection(TreeSet::new));
        if (!stored.containsAll(planned) && !planned.containsAll(stored)) {
            throw new TallybirdException(
                    spec.destinations().get(destination).output() + " has positions for the sources " + stored
                            + ", but this job feeds it from " + planned
                            + ", so events could be counted twice. Give a source its old id with"
                            + " Source.withId, or start on an empty store");
        }
    }
}
