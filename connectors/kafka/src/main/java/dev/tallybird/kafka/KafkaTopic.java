package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/** A topic, and the client settings that reach it. Making one touches nothing. The settings are never shown. */
public final class KafkaTopic implements Serializable {
    private static final Pattern LEGAL_NAME = Pattern.compile("[a-zA-Z0-9._-]{1,249}");

    private final String brokers;
    private final String name;
    private final Map<String, String> settings;

    private KafkaTopic(String brokers, String name, Map<String, String> settings) {
        this.brokers = brokers;
        this.name = name;
        this.settings = Map.copyOf(settings);
    }

    /**
     * Describes a topic.
     *
     * @param brokers as for {@code bootstrap.servers}, such as {@code one:9092,two:9092}
     */
    public static KafkaTopic at(String brokers, String name) {
        if (brokers.isBlank() || brokers.contains("@")) {
            throw new TallybirdException("give Kafka's brokers as HOST:PORT,..., and any credentials as settings");
        }
        if (!LEGAL_NAME.matcher(name).matches()) {
            throw new TallybirdException(
                    "'" + name + "' is not a topic's name, which is up to 249 letters, digits, '.', '_' and '-'");
        }
        return new KafkaTopic(brokers, name, Map.of());
    }

    /** Adds a setting for Kafka's clients, serializers and deserializers. Those that exactness rests on are ignored. */
    public KafkaTopic with(String setting, String value) {
        return with(Map.of(setting, value));
    }

    /** Adds several settings, as {@link #with(String, String)} does. */
    public KafkaTopic with(Map<String, String> more) {
        var all = new HashMap<>(settings);
        all.putAll(more);
        return new KafkaTopic(brokers, name, all);
    }

    public String name() {
        return name;
    }

    String brokers() {
        return brokers;
    }

    Map<String, String> settings() {
        return settings;
    }

    /** Another topic of the same cluster. */
    KafkaTopic sibling(String otherName) {
        return at(brokers, otherName).with(settings);
    }

    TopicPartition partition(int number) {
        return new TopicPartition(name, number);
    }

    @Override
    public String toString() {
        return "topic " + name + " at " + brokers;
    }
}
