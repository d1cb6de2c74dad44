package dev.tallybird.storm;

import dev.tallybird.internal.plan.Layer;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.storm.internal.protocol.JobSpec;

/** Lays jobs out for the simulation, whose logs and stores cannot be carried to a task. */
public final class Specs {
    private Specs() {}

    public static JobSpec of(Tail job, Options options) {
        return new Stages(new Plan(job, options, Layer.ONLINE)).spec();
    }
}
