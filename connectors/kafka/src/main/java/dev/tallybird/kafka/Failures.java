package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Input;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;

/** Sorts Kafka's failures into those that are retried and those that stop the job. */
final class Failures {
    private Failures() {}

    static <T> T await(KafkaTopic topic, Future<T> answer) throws IOException {
        try {
            return answer.get();
        } catch (ExecutionException | InterruptedException e) {
            throw retriedOrThrown(topic, e);
        }
    }

    /**
     * Returns what to throw for a failure that may pass.
     *
     * @throws TallybirdException for any other
     */
    static IOException retriedOrThrown(KafkaTopic topic, Exception failure) {
        if (failure instanceof InterruptedException || failure instanceof InterruptException) {
            Thread.currentThread().interrupt();
            return new InterruptedIOException("interrupted while waiting for " + topic);
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TallybirdException own) {
                throw own;
            }
            if (cause instanceof RetriableException
                    || cause instanceof ApplicationRecoverableException
                    || cause instanceof TransactionAbortableException
                    || cause instanceof InvalidTxnStateException) {
                return new IOException(topic + ": " + cause.getMessage(), cause);
            }
        }
        Throwable cause = failure instanceof ExecutionException ? requireNonNull(failure.getCause()) : failure;
        Throwable root = rootOf(cause);
        throw new TallybirdException(
                topic + ": " + cause.getMessage() + (root.equals(cause) ? "" : ": " + root.getMessage()), cause);
    }

    static TallybirdException lost(KafkaTopic topic, int partition, long from, long retained) {
        return new TallybirdException(topic.partition(partition) + " has lost offsets " + from + " to " + (retained - 1)
                + ", which this job still needs: retention or a deletion removed them from " + topic);
    }

    static TallybirdException truncated(KafkaTopic topic, int partition, long end, long read) {
        return new TallybirdException(topic.partition(partition) + " was truncated: offsets " + end + " to "
                + (read - 1) + " were read, but " + topic + " no longer holds those records");
    }

    static TallybirdException recreated(KafkaTopic topic) {
        return new TallybirdException(
                topic + " is not the one that this job has read: it was deleted and made again, or"
                        + " is on another cluster. Use a topic with a new name, or start on empty outputs");
    }

    static TallybirdException readElsewhere(Input input, String source) {
        return new TallybirdException("this job has read " + input.name() + ", which is not from " + source
                + ", so records could count twice. Go back to what it read from, or start on empty outputs");
    }

    static Throwable rootOf(Throwable failure) {
        return failure.getCause() == null ? failure : rootOf(failure.getCause());
    }

    static boolean arisesIn(Throwable failure, String classNamePart) {
        return Arrays.stream(failure.getStackTrace())
                .anyMatch(frame -> frame.getClassName().contains(classNamePart));
    }
}
