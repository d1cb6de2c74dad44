package dev.tallybird.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Reads a store as a dashboard would. No total may be above the oracle's, and on a durable server none may fall. */
final class StoreAudit implements Audit {
    private final String name;
    private final StoreClient<String, Long> client;
    private final Oracle oracle;
    private volatile Map<String, Long> latest = Map.of();
    private long checked;

    StoreAudit(Store<String, Long> store, Oracle oracle) {
        this.name = store.schema().name();
        this.client = store.openClient();
        this.oracle = oracle;
    }

    @Override
    public void look() {
        try {
            read();
        } catch (UncheckedIOException serverIsDown) {
            // A server that stays down shows as a lack of progress.
        }
    }

    @Override
    public BooleanSupplier caughtUp() {
        long produced = sum(oracle.totals(name));
        return () -> sum(latest) >= produced;
    }

    @Override
    public void requireExact() {
        assertThat(read()).as(name).isNotEmpty().isEqualTo(oracle.totals(name));
    }

    @Override
    public synchronized String toString() {
        return String.format(
                "%s: %,d of %,d in %,d keys; %,d totals read",
                name, sum(latest), sum(oracle.totals(name)), latest.size(), checked);
    }

    synchronized Map<String, Long> read() {
        var totals = new TreeMap<String, Long>();
        client.forEach(reading ->
                totals.merge(reading.key().split("/", -1)[0], reading.total().orElseThrow(), Long::sum));
        totals.values().removeIf(total -> total == 0);
        // Asked afterwards, the oracle knows all that the read could have seen.
        requireAtMost(totals, oracle.totals(name), "reads high");
        requireAtMost(latest, totals, "fell");
        checked += totals.size();
        latest = totals;
        return totals;
    }

    private void requireAtMost(Map<String, Long> totals, Map<String, Long> limits, String complaint) {
        totals.forEach((key, total) -> {
            if (total > limits.getOrDefault(key, 0L)) {
                throw new AssertionError(name + ", " + key + " " + complaint + ": " + total + " > " + limits.get(key));
            }
        });
    }

    private static long sum(Map<String, Long> totals) {
        return totals.values().stream().mapToLong(Long::longValue).sum();
    }
}
