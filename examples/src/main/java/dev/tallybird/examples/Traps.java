package dev.tallybird.examples;

import dev.tallybird.Trapped;
import dev.tallybird.files.TextFiles;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import dev.tallybird.producer.Tail;
import dev.tallybird.time.Batcher;
import java.nio.file.Path;
import java.util.Optional;

/** Gives a job the trap that {@code --trap} asks for. */
public final class Traps {
    private Traps() {}

    /** The job as it is without that option, and otherwise with a line in that directory for each bad record. */
    public static Tail add(Tail job, JobArguments arguments, Batcher batcher) {
        Optional<String> directory = arguments.find(JobOption.TRAP);
        return directory.isEmpty() ? job : job.trap(TextFiles.sink(Path.of(directory.get()), batcher, Trapped::toLine));
    }
}
