package dev.tallybird.versioned;

import dev.tallybird.StoreSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds a store's manifests. A retired manifest is emptied and never deleted, so its number stays taken: a run that
 * overslept cannot publish it again, and a version is the newest exactly if the next number is free.
 */
record History(Directory directory, StoreSchema<?, ?> schema) implements Serializable {
    static final String FOLDER = "versions";
    static final int RETAINED = 3;
    private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,17}");

    static String nameOf(long number) {
        return FOLDER + "/" + number;
    }

    Optional<Manifest> newest() throws IOException {
        long number = 0;
        for (String name : directory.list(FOLDER)) {
            if (NUMBER.matcher(name).matches()) {
                number = Math.max(number, Long.parseLong(name));
            }
        }
        if (number == 0) {
            return Optional.empty();
        }
        for (; ; number++) {
            Optional<Manifest> manifest = read(number);
            if (!isSuperseded(number)) {
                if (manifest.isEmpty()) {
                    throw directory.damaged(nameOf(number), "is empty");
                }
                return manifest;
            }
        }
    }

    boolean isSuperseded(long number) {
        return directory.exists(nameOf(number + 1));
    }

    /** The manifests that are not retired, newest first. */
    List<Manifest> live() throws IOException {
        var manifests = new ArrayList<Manifest>();
        for (Optional<Manifest> next = newest(); next.isPresent(); ) {
            manifests.add(next.get());
            long earlier = next.get().number() - 1;
            next = directory.exists(nameOf(earlier)) ? read(earlier) : Optional.empty();
        }
        return manifests;
    }

    /** The versions whose parts are all there, newest first. An older one may be half retired. */
    List<Manifest> retained() throws IOException {
        return live().stream().limit(RETAINED).toList();
    }

    private Optional<Manifest> read(long number) throws IOException {
        String name = nameOf(number);
        byte[] bytes = directory.read(name);
        if (bytes.length == 0) {
            return Optional.empty();
        }
        Manifest manifest = Manifest.fromBytes(bytes, directory, name);
        if (manifest.number() != number) {
            throw directory.damaged(name, "holds version " + manifest.number());
        }
        schema.requireSignature(manifest.signature(), directory.root());
        return Optional.of(manifest);
    }
}
