package dev.tallybird.storm.internal.topology;

import dev.tallybird.storm.internal.protocol.Lag;
import org.apache.storm.task.TopologyContext;

/** Shows a spout task's lag among Storm's metrics. Reporters read it from their own threads. */
final class SpoutMetrics {
    private volatile Lag lag = new Lag(0, Task.now(), 0);

    SpoutMetrics(TopologyContext context) {
        context.registerGauge("tallybird-lag-offsets", () -> lag.offsets());
        // This goes on growing while the task is stuck or has failed.
        context.registerGauge("tallybird-lag-millis", () -> Task.now() - lag.completeAt());
        context.registerGauge("tallybird-halted-partitions", () -> lag.haltedPartitions());
    }

    void show(Lag latest) {
        lag = latest;
    }
}
