package dev.tallybird.storm.internal.protocol;

import dev.tallybird.RecordException;
import dev.tallybird.SumException;
import dev.tallybird.TallybirdException;
import dev.tallybird.internal.fusion.Lookups;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.service.Lookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Opens the services that one task joins against, and keeps its timelines up to date. */
final class TaskServices implements Lookups {
    private final List<FollowedTimeline<?, ?, ?>> timelines = new ArrayList<>();

    @Override
    public Lookup<?, ?> open(Step join) throws IOException {
        if (join.service().timeline().isEmpty()) {
            return Lookups.ownView(join);
        }
        FollowedTimeline<?, ?, ?> timeline =
                new FollowedTimeline<>(join.service().timeline().get());
        timelines.add(timeline);
        return timeline;
    }

    /** To be called before each chunk. */
    void catchUp() throws IOException {
        for (FollowedTimeline<?, ?, ?> timeline : timelines) {
            try {
                timeline.catchUp();
            } catch (RecordException | SumException e) {
                // The chunk is not to blame, so this stops the job instead of halting a partition.
                throw new TallybirdException(TallybirdException.describe(e), e);
            }
        }
    }
}
