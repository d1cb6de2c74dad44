package dev.tallybird.cli;

import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the jar that a submission would. */
final class JarCommand implements Command {
    private static final JobOption OUTPUT = new JobOption("--output", "FILE", "the new jar");

    @Override
    public String name() {
        return "jar";
    }

    @Override
    public String synopsis() {
        return OUTPUT.synopsis();
    }

    @Override
    public String summary() {
        return "put a job and the launcher in one jar, for 'storm jar'";
    }

    @Override
    public List<JobOption> options() {
        return List.of(OUTPUT);
    }

    @Override
    public int execute(Invocation invocation) {
        Path jar = Path.of(invocation.arguments().require(OUTPUT));
        // It may be one of those that are about to be read.
        if (Files.exists(jar)) {
            throw new UsageException(OUTPUT.name() + " " + jar + " exists already");
        }
        TopologyJar.write(invocation, jar);
        return 0;
    }
}
