package dev.tallybird.cli;

import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.store.Store;
import java.util.ArrayList;
import java.util.Map;

/** The layers of a store that {@code --layer} chooses. */
final class Layers {
    static final JobOption OPTION =
            new JobOption("--layer", "hybrid|offline|online", "read both layers merged (the default), or one alone");

    private Layers() {}

    /** Opens the chosen layers, for the chosen times. */
    static <K, V> Rows open(JobArguments arguments, JobDefinition<K, V> definition) {
        return Rows.open(
                definition, chosen(arguments, definition.store()), TimeChoice.of(arguments, definition.zone()));
    }

    private static <K, V> Store<K, V> chosen(JobArguments arguments, Store<K, V> store) {
        return arguments
                .choose(OPTION, Map.of("hybrid", store, "offline", store.offlineOnly(), "online", store.onlineOnly()))
                .orElse(store);
    }

    /** Says where the chosen layers are, so that a wrong {@code --data} shows. */
    static String describe(JobArguments arguments, Store<?, ?> store) {
        Store<?, ?> chosen = chosen(arguments, store);
        var places = new ArrayList<String>();
        chosen.offlineLayer().ifPresent(layer -> places.add(layer.describe()));
        chosen.onlineLayer().ifPresent(layer -> places.add(layer.describe()));
        return places.isEmpty() ? "a store with no such layer" : String.join(" or ", places);
    }
}
