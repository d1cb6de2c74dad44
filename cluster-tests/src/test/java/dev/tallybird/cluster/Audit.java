package dev.tallybird.cluster;

import java.util.List;
import java.util.function.BooleanSupplier;

/** Compares one of a job's outputs with the oracle. */
interface Audit {
    /** Reads the output, and throws if it holds something that it never should. */
    void look();

    /** A test of whether {@link #look} has since seen as much as has been produced by now. */
    BooleanSupplier caughtUp();

    /** Call it once the job is drained. */
    void requireExact() throws Exception;

    /** Waits until every output has as much as has been produced by now, and fails as soon as one of the threads does. */
    static void awaitProgress(List<? extends Audit> audits, Repeater... threads) throws Exception {
        List<BooleanSupplier> tests = audits.stream().map(Audit::caughtUp).toList();
        Await.until(audits, () -> {
            for (Repeater thread : threads) {
                thread.check();
            }
            return tests.stream().allMatch(BooleanSupplier::getAsBoolean);
        });
    }
}
