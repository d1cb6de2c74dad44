package dev.tallybird.job;

import dev.tallybird.explain.Explanation;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.time.DateRange;
import java.util.function.Consumer;

/** An engine as the launcher drives it. Found through {@link java.util.ServiceLoader}; making one must be cheap. */
public interface PlatformProvider {
    /** The value of {@code --platform} that chooses it. */
    String name();

    Explanation explain(Tail job, Options options);

    /**
     * Runs a job to its end. A job that follows its input ends when the calling thread is interrupted.
     *
     * @param report takes lines of progress and the closing summary, from any thread
     * @throws TallybirdException if the job fails
     */
    void run(Tail job, Options options, Request request, Consumer<String> report);

    /**
     * What to run over.
     *
     * @param untilIdle whether a platform that follows its input should stop once all input so far is committed
     * @param job the name under which outputs keep the job's progress
     * @param skipCommand what a user types before a halt's id to skip its record
     */
    record Request(DateRange range, boolean untilIdle, String job, String skipCommand) {}
}
