package dev.tallybird.cli;

import dev.tallybird.job.JobOption;
import java.util.List;

/** One thing that the launcher does with a job. */
interface Command {
    String name();

    /** What follows {@code JOB} on the command line, without the job's options. */
    String synopsis();

    String summary();

    List<JobOption> options();

    /** Whether words may follow the job's name. */
    default boolean takesOperands() {
        return false;
    }

    /** Returns the exit status. */
    int execute(Invocation invocation);
}
