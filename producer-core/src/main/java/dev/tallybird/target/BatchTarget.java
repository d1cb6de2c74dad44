package dev.tallybird.target;

import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/**
 * Where a batch run writes. Tasks write parts that no reader sees, and the driver then publishes them in one step.
 * Thread-safe, and carried to the tasks.
 */
public interface BatchTarget extends Serializable {
    /**
     * The newest publication, if there is one. Writes nothing.
     *
     * @throws TallybirdException if the target holds something else, such as another schema
     */
    Optional<Published> newest() throws IOException;

    /**
     * Begins a part.
     *
     * @param run unique to the run, and safe in a file name
     * @param name unique to the task attempt within the run, and safe in a file name
     */
    PartWriter openPart(String run, String name) throws IOException;

    /**
     * Makes a run's parts and its progress visible together, durably.
     *
     * @throws TallybirdException if a publication with that number exists, as when another run won a race
     */
    void publish(Publication publication) throws IOException;

    /** Deletes whatever {@code run} wrote that is not published. Called after every run. */
    void cleanUp(String run) throws IOException;

    /** A publication's number, counted from 1, and the progress that it recorded. */
    record Published(long number, Progress progress) {}
}
