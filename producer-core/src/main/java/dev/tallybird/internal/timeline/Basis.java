package dev.tallybird.internal.timeline;

import dev.tallybird.service.Timeline;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Input;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * What must be read of a timeline to answer for some events.
 *
 * @param snapshot holds the updates before {@code times}, if any of them matter
 * @param times of the updates to read
 * @param answerable the events' times for which the inputs are complete
 */
public record Basis<K, W>(
        Optional<Snapshot<K, W>> snapshot, DateRange times, List<Input> inputs, DateRange answerable) {
    public static <K, W> Basis<K, W> of(Timeline<?, K, W> timeline, DateRange events) throws IOException {
        Archive<?> archive = timeline.source().archive().orElseThrow();
        if (timeline.rule() instanceof Timeline.Unique) {
            return new Basis<>(
                    Optional.empty(),
                    DateRange.ALL,
                    archive.offer(DateRange.ALL).inputs(),
                    events);
        }
        long from = Long.MIN_VALUE;
        Snapshot<K, W> snapshot = null;
        if (timeline.rule() instanceof Timeline.Latest<K, W> latest) {
            boolean reachesAllTheWay =
                    latest.windowMillis() == Long.MAX_VALUE || events.start() < Long.MIN_VALUE + latest.windowMillis();
            from = reachesAllTheWay ? Long.MIN_VALUE : events.start() - latest.windowMillis();
        } else if (timeline.rule() instanceof Timeline.Sum<K, W> sum
                && sum.snapshots().offlineLayer().isPresent()) {
            Store<K, W> store = sum.snapshots();
            try (OfflineReader versions = store.offlineLayer().get().openReader(store.schema());
                    OfflineReader.Version newest = versions.newest().orElse(null);
                    OfflineReader.Version usable =
                            versions.newestEndingBy(events.start()).orElse(null)) {
                if (usable != null) {
                    snapshot = new Snapshot<>(
                            store, usable.number(), usable.covered().end());
                    from = snapshot.end();
                } else if (newest != null) {
                    from = newest.covered().start();
                }
            }
        }
        Archive.Offer offer = archive.offer(new DateRange(from, Math.max(from, events.end())));
        long completeTo =
                Math.max(events.start(), Math.min(events.end(), offer.range().end()));
        return new Basis<>(
                Optional.ofNullable(snapshot),
                offer.range(),
                offer.inputs(),
                new DateRange(events.start(), completeTo));
    }
}
