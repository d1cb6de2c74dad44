package dev.tallybird.job;

import java.util.List;

/**
 * A job that the launcher can run and read. It is found by its name through {@link java.util.ServiceLoader}, or by its
 * class's name, so it needs a public constructor with no parameters. Making one must be cheap.
 */
public interface Job {
    /** What the command line calls it. */
    String name();

    /** What it computes, in one line. */
    String summary();

    /** The options that it takes besides {@link JobOption#INPUT} and {@link JobOption#DATA}. */
    default List<JobOption> options() {
        return List.of();
    }

    /** The options that say where it reads. The launcher keeps what it writes out of them, and {@code explain} needs none. */
    default List<JobOption> inputs() {
        return List.of(JobOption.INPUT);
    }

    /**
     * Describes the job for these arguments. Must not read or write anything.
     *
     * @throws UsageException if an argument is missing or not valid
     */
    JobDefinition<?, ?> define(JobArguments arguments);
}
