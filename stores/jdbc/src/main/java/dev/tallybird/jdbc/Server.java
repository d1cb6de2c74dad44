package dev.tallybird.jdbc;

import dev.tallybird.TallybirdException;
import dev.tallybird.jdbc.internal.WatchedSockets;
import dev.tallybird.store.Secret;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.postgresql.PGProperty;

/**
 * How to reach a database. Equal servers share their connections.
 *
 * @param url has no settings
 * @param secrets override the settings
 */
record Server(String url, Map<String, String> settings, Map<String, Secret> secrets, long timeoutMillis)
        implements Serializable {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final Set<String> PASSWORDS = Set.of("password", "sslpassword");

    static Server at(String url) {
        return new Server(url, Map.of(), Map.of(), DEFAULT_TIMEOUT.toMillis());
    }

    static boolean isProperty(String name) {
        return PGProperty.forName(name) != null;
    }

    Server with(String property, String value) {
        if (PASSWORDS.contains(property)) {
            return with(property, Secret.of(value));
        }
        var otherSecrets = new HashMap<>(secrets);
        otherSecrets.remove(property);
        return new Server(url, plus(settings, property, value), Map.copyOf(otherSecrets), timeoutMillis);
    }

    Server with(String property, Secret value) {
        return new Server(url, settings, plus(secrets, property, value), timeoutMillis);
    }

    Server withTimeout(Duration timeout) {
        return new Server(url, settings, secrets, timeout.toMillis());
    }

    long lockMillis() {
        return timeoutMillis / 3;
    }

    /** How long the client waits. It is longer than the server's limit, so that a live server gets to say what was wrong. */
    long patienceMillis() {
        return timeoutMillis * 3 / 2;
    }

    /** What decides which tables are meant. */
    String place() {
        String schema = settings.get("currentSchema");
        return schema == null ? url : url + "?currentSchema=" + schema;
    }

    /** What the driver is given, with the secrets read now. */
    Properties properties() {
        var properties = new Properties();
        String seconds = Long.toString((patienceMillis() + 999) / 1000);
        PGProperty.APPLICATION_NAME.set(properties, "tallybird");
        PGProperty.CONNECT_TIMEOUT.set(properties, Long.toString((lockMillis() + 999) / 1000));
        PGProperty.SOCKET_TIMEOUT.set(properties, seconds);
        PGProperty.SOCKET_FACTORY.set(properties, WatchedSockets.class.getName());
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        PGProperty.TARGET_SERVER_TYPE.set(properties, "primary");
        // An error's detail quotes rows.
        PGProperty.LOG_SERVER_ERROR_DETAIL.set(properties, false);
        // Prepared, and so in binary, from the first use on.
        PGProperty.PREPARE_THRESHOLD.set(properties, -1);
        properties.putAll(settings);
        secrets.forEach((property, secret) -> properties.setProperty(property, secret.reveal()));
        return properties;
    }

    @Override
    public String toString() {
        return place();
    }

    private <V> Map<String, V> plus(Map<String, V> map, String property, V value) {
        // The driver ignores what it does not know, so a misspelt sslmode would leave the connection unverified.
        if (!isProperty(property)) {
            throw new TallybirdException("the PostgreSQL driver has no setting '" + property + "', given for " + this);
        }
        var larger = new HashMap<>(map);
        larger.put(property, value);
        return Map.copyOf(larger);
    }
}
