package dev.tallybird.kafka;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** Asks for a topic's state again and again. While the brokers do not answer, it says so without holding up its thread. */
final class TopicWatch {
    private static final long PATIENCE_SECONDS = 2;

    private final KafkaTopic topic;
    private final Admin admin;
    private @Nullable CompletableFuture<TopicState> last;
    private boolean overdue;

    TopicWatch(KafkaTopic topic, Admin admin) {
        this.topic = topic;
        this.admin = admin;
    }

    /** The state at some moment during this call. */
    TopicState look() throws IOException {
        if (last != null && !last.isDone()) {
            throw silent();
        }
        // A first connection takes its time, and so may a cluster that has answered late before.
        boolean patient = last == null || (overdue && !last.isCompletedExceptionally());
        last = TopicState.ask(topic, admin);
        if (patient) {
            overdue = false;
            return Failures.await(topic, last);
        }
        try {
            return last.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            overdue = true;
            throw silent();
        } catch (ExecutionException | InterruptedException e) {
            throw Failures.retriedOrThrown(topic, e);
        }
    }

    private IOException silent() {
        return new IOException(topic + ": the brokers do not answer");
    }
}
