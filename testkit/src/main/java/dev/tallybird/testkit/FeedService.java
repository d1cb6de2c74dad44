package dev.tallybird.testkit;

import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codecs;
import dev.tallybird.function.Fn;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import dev.tallybird.service.Timeline;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.Optional;

/** A feed of updates that answers by itself: from its history, or online from the present if its keys are unique. */
record FeedService(Feed updates, boolean unique, long window, int stage)
        implements Service<Long, Long>, Lookup<Long, Long> {
    /** The right side of {@code join}, as it stands at {@code stage}. */
    static Service<Long, Long> of(Graph.JoinUpdates join, int stage) {
        Feed updates = join.updates();
        Fn<Feed.Entry, Optional<Long>> value = FeedService::valueOf;
        return switch (join.rule()) {
            case UNIQUE -> timeline(updates, stage, value, new Timeline.Unique<>());
            case LATEST -> timeline(updates, stage, value, new Timeline.Latest<>(join.window()));
            case SUM -> timeline(updates, stage, value, sumOf(updates, Algebra.SUM));
            case ORDERED_SUM ->
                timeline(
                        updates,
                        stage,
                        entry -> Optional.of(Formulas.lift(entry.value())),
                        sumOf(updates, Algebra.AFFINE));
            case HISTORY, PRESENT -> new FeedService(updates, join.rule() == Graph.Rule.PRESENT, join.window(), stage);
        };
    }

    @Override
    public String describe() {
        return updates.name();
    }

    @Override
    public Optional<View<Long, Long>> history() {
        return unique ? Optional.empty() : Optional.of(() -> this);
    }

    @Override
    public Optional<View<Long, Long>> present() {
        return unique ? Optional.of(() -> this) : Optional.empty();
    }

    @Override
    public Service<Long, Long> batchSide() {
        return unique ? timeline(updates, stage, FeedService::valueOf, new Timeline.Unique<>()) : this;
    }

    @Override
    public int keysPerCall() {
        return updates.cut();
    }

    @Override
    public Optional<Long> find(Long key, long time) {
        return updates.files().stream()
                .flatMap(List::stream)
                .filter(entry ->
                        entry.key() == key && (unique || (entry.time() < time && time - entry.time() < window)))
                .reduce((first, second) -> first.time() > second.time() ? first : second)
                .flatMap(FeedService::valueOf);
    }

    private static Optional<Long> valueOf(Feed.Entry entry) {
        return Optional.of(entry.value()).filter(value -> value != 0);
    }

    private static Timeline.Rule<Long, Long> sumOf(Feed updates, Algebra algebra) {
        return new Timeline.Sum<>(
                Store.inMemory(StoreSchema.of(updates.name(), Codecs.longs(), algebra.semigroup(), Batcher.hours(1))));
    }

    private static Service<Long, Long> timeline(
            Feed updates, int stage, Fn<Feed.Entry, Optional<Long>> value, Timeline.Rule<Long, Long> rule) {
        return Fixtures.serviceOf(
                new Timeline<Feed.Entry, Long, Long>(updates.at(stage), Codecs.longs(), Feed.Entry::key, value, rule));
    }
}
