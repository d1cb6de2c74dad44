package dev.tallybird.cli;

import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.Readout;
import dev.tallybird.job.UsageException;
import dev.tallybird.store.Store;
import java.util.List;
import java.util.function.Consumer;

/** A job's results as the launcher prints them. */
interface Rows extends AutoCloseable {
    /**
     * Opens {@code store}, which has the definition's schema.
     *
     * @throws UsageException if {@code times} asks for what the store cannot tell
     */
    static <K, V> Rows open(JobDefinition<K, V> definition, Store<K, V> store, TimeChoice times) {
        if (definition.readout() instanceof Readout.Totals<K, V> totals) {
            if (!times.equals(TimeChoice.NONE)) {
                throw new UsageException("this job keeps no windows of time, so a read cannot choose times");
            }
            return new TotalRows<>(store.openClient(), totals.rows());
        }
        return AnswerRows.open((Readout.Answers<?, ?, ?>) definition.readout(), store, times);
    }

    /** How many fields make a key. */
    int keyWidth();

    /** How many fields come before the value's. */
    int labelWidth();

    /** Whether a field that follows a key names one of its windows. */
    default boolean isWindow(String field) {
        return false;
    }

    /** The rows of each key, which may have a window after its fields. */
    List<List<List<String>>> get(List<List<String>> keys);

    /** Streams at least the rows whose key starts with {@code prefix}, in the order of the keys' bytes. */
    void forEach(List<String> prefix, Consumer<List<String>> action);

    @Override
    void close();
}
