package dev.tallybird.storm.internal.topology;

import dev.tallybird.TallybirdException;
import org.apache.storm.task.IErrorReporter;

/** Shows a task's troubles among Storm's errors. They go without their causes, in which a library may have quoted its settings. */
public record NimbusErrors(IErrorReporter reporter) implements Audience {
    /** How the error of a task that has stopped begins. */
    public static final String STOPPED = "the task has stopped: ";

    @Override
    public void warn(String warning) {
        var error = new TallybirdException(warning);
        error.setStackTrace(new StackTraceElement[0]);
        reporter.reportError(error);
    }

    @Override
    public void fail(Throwable cause) {
        var error = new TallybirdException(STOPPED + TallybirdException.describe(cause));
        error.setStackTrace(cause.getStackTrace());
        reporter.reportError(error);
    }
}
