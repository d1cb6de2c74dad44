package dev.tallybird.internal.fusion;

import dev.tallybird.StoreSchema;
import dev.tallybird.internal.sum.Addition;
import dev.tallybird.internal.sum.PendingSum;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One key's total as records pass, in the three ways that they may see it. */
public final class RunningTotal<K, V> {
    final K key;

    private final StoreSchema<K, V> schema;

    // Deltas that the totals below do not have yet.
    private final PendingSum<V> unreadBeforeInstant = new PendingSum<>();
    private final PendingSum<V> unreadOfInstant = new PendingSum<>();

    private long instant = Long.MIN_VALUE;
    private @Nullable V whole;
    private @Nullable V beforeInstant;
    private @Nullable V seenByLoop;
    private boolean onlyLoopAdded = true;

    /** Starts from {@code base}, which is null if nothing has touched the key. */
    public RunningTotal(StoreSchema<K, V> schema, K key, @Nullable V base) {
        this.schema = schema;
        this.key = key;
        this.whole = base;
        this.beforeInstant = base;
        this.seenByLoop = base;
    }

    /** What a change has as its previous total. */
    Optional<V> whole() {
        catchUp();
        return Optional.ofNullable(whole);
    }

    /** A join sees no delta of its own instant, unless it is in a loop and the loop made that delta. */
    Optional<V> seenByJoin(long time, boolean inLoop) {
        moveTo(time);
        catchUpToInstant();
        return Optional.ofNullable(inLoop ? seenByLoop : beforeInstant);
    }

    void add(V delta, long time, boolean fromLoop) {
        moveTo(time);
        catchUp();
        whole = Addition.plus(schema, key, whole, delta);
        onlyLoopAdded &= fromLoop;
        if (fromLoop) {
            seenByLoop = onlyLoopAdded ? whole : Addition.plus(schema, key, seenByLoop, delta);
        }
    }

    /** Takes a delta that is not from a loop, and adds it only when a total is next read. */
    void addUnread(V delta, long time) {
        moveTo(time);
        unreadOfInstant.add(schema, key, delta);
        onlyLoopAdded = false;
    }

    private void catchUpToInstant() {
        if (!unreadBeforeInstant.isEmpty()) {
            whole = Addition.plus(schema, key, whole, unreadBeforeInstant.take(schema, key));
            beforeInstant = whole;
            seenByLoop = whole;
        }
    }

    private void catchUp() {
        catchUpToInstant();
        if (!unreadOfInstant.isEmpty()) {
            whole = Addition.plus(schema, key, whole, unreadOfInstant.take(schema, key));
        }
    }

    private void moveTo(long time) {
        if (time != instant) {
            if (!unreadOfInstant.isEmpty()) {
                unreadBeforeInstant.add(schema, key, unreadOfInstant.take(schema, key));
            }
            instant = time;
            beforeInstant = whole;
            seenByLoop = whole;
            onlyLoopAdded = true;
        }
    }
}
