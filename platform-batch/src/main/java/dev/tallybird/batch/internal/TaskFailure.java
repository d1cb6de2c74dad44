package dev.tallybird.batch.internal;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;

/** A task's exception as text, since the exception itself may not be serializable. */
record TaskFailure(String message, boolean isBadRecord, String trace) implements Serializable {
    static TaskFailure of(Throwable failure) {
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return new TaskFailure(
                TallybirdException.describe(failure), failure instanceof RecordException, trace.toString());
    }

    TallybirdException toException() {
        var cause = new IllegalStateException("in a MapReduce task: " + trace);
        return isBadRecord ? new RecordException(message, cause) : new TallybirdException(message, cause);
    }
}
