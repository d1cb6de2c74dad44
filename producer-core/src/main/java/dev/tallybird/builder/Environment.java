package dev.tallybird.builder;

import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the launcher tells an {@link AbstractJob}. */
public final class Environment {
    private final JobArguments arguments;
    private final List<JobOption> askedInputs = new ArrayList<>();

    Environment(JobArguments arguments) {
        this.arguments = arguments;
    }

    /** The location given by {@code --input}. */
    public String input() {
        return input(JobOption.INPUT);
    }

    /** The location given by one of the job's {@link Job#inputs}. A command that only reads the store may do without it. */
    public String input(JobOption option) {
        askedInputs.add(option);
        return arguments.find(option).orElse(option.placeholder());
    }

    /** The directory for embedded stores and logs. It may not exist yet. */
    public Path data() {
        return arguments.data();
    }

    /** The values of the job's own options. */
    public JobArguments arguments() {
        return arguments;
    }

    void requireInputs() {
        askedInputs.forEach(arguments::require);
    }
}
