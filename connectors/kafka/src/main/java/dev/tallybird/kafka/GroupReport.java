package dev.tallybird.kafka;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Publishes positions as a consumer group's offsets. Nothing depends on them, so a failure is logged and tried again. */
final class GroupReport {
    private final String group;
    private final Admin admin;
    private final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    private Map<TopicPartition, OffsetAndMetadata> sent = Map.of();
    private CompletableFuture<Boolean> accepted = CompletableFuture.completedFuture(true);

    GroupReport(String group, Admin admin) {
        this.group = group;
        this.admin = admin;
    }

    void note(TopicPartition partition, long offset) {
        offsets.put(partition, new OffsetAndMetadata(offset));
    }

    /** Sends what has changed, unless a report is under way, which a later one might overtake. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    void send() {
        if (!accepted.isDone()) {
            return;
        }
        boolean wasAccepted = accepted.join();
        if (wasAccepted && offsets.equals(sent)) {
            return;
        }
        sent = Map.copyOf(offsets);
        var answer = new CompletableFuture<Boolean>();
        accepted = answer;
        admin.alterConsumerGroupOffsets(group, sent).all().whenComplete((unused, failure) -> {
            if (failure != null && wasAccepted) {
                System.getLogger(GroupReport.class.getName())
                        .log(System.Logger.Level.WARNING, "cannot publish offsets to the group " + group, failure);
            }
            answer.complete(failure == null);
        });
    }

    /** Gives the last positions a moment to arrive. */
    void finish() {
        accepted.completeOnTimeout(false, 1, TimeUnit.SECONDS).join();
        send();
        accepted.completeOnTimeout(false, 1, TimeUnit.SECONDS).join();
    }
}
