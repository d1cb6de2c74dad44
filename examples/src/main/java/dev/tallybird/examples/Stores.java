package dev.tallybird.examples;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.jdbc.JdbcStore;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import dev.tallybird.redis.RedisStore;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.OnlineStore;
import java.nio.file.Path;
import java.util.Optional;

/** Gives a job the online store that {@code --online} asks for. */
public final class Stores {
    public static final JobOption ONLINE = new JobOption(
            "--online", "URI", "redis://... or jdbc:postgresql://..., instead of the embedded online store");

    private Stores() {}

    /** A store in the data's subdirectory of that name. On a server, its online layer goes by the schema's name. */
    public static <K, V> HybridStore<K, V> of(JobArguments arguments, String subdirectory, StoreSchema<K, V> schema) {
        Path directory = arguments.data().resolve(subdirectory);
        Optional<String> uri = arguments.find(ONLINE);
        return uri.isEmpty()
                ? EmbeddedStores.at(directory, schema)
                : HybridStore.of(schema, EmbeddedStores.offline(directory), onServer(uri.get(), schema.name()));
    }

    /** No message quotes the URI, which may hold a password. */
    private static OnlineStore onServer(String uri, String name) {
        try {
            if (uri.startsWith("redis://") || uri.startsWith("rediss://")) {
                return RedisStore.at(uri).named(name);
            } else if (uri.startsWith("jdbc:")) {
                return JdbcStore.at(uri).named(name);
            }
        } catch (TallybirdException e) {
            throw new UsageException(ONLINE.name() + ": " + e.getMessage());
        }
        throw new UsageException(ONLINE.name() + " takes a URI that starts with redis://, rediss:// or jdbc:");
    }
}
