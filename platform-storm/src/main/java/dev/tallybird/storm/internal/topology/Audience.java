package dev.tallybird.storm.internal.topology;

import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Halt;

/** Hears what a task has to say: the owner of an embedded job, or else Nimbus. */
public interface Audience {
    /** How a warning of a halted partition begins. */
    String HALTED = "halted a partition: ";

    /** The halt's reason, and how to get past it. */
    static String describe(Halt halt, String skipCommand) {
        return halt.reason()
                + (halt.skippable() && !skipCommand.isEmpty()
                        ? " (to go on without this record: '" + skipCommand + " " + halt.id()
                                + "', with the job's options)"
                        : "");
    }

    void warn(String warning);

    /** Says that the task has stopped for good. It may be said again. */
    void fail(Throwable cause);

    default void committed(int destination, Counts counts) {}
}
