package dev.tallybird.files;

import dev.tallybird.source.Events;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/** How the records of a file become events. */
interface Format<T> extends Serializable {
    /**
     * Looks at the start of a file, and returns nothing if it cannot hold a record yet.
     *
     * @param whole whether the first {@code size} bytes are to be taken as all there is
     */
    default Optional<Layout> inspect(OpenFile file, long size, boolean whole) throws IOException {
        return Optional.of(Layout.ofLines(file, size));
    }

    Events<T> events(Layout layout, Records records);
}
