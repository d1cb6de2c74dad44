package dev.tallybird.kafka;

import java.io.Serializable;

/** Makes one of Kafka's serializers or deserializers in the task that needs it, as {@code StringDeserializer::new} does. */
@FunctionalInterface
public interface Factory<T> extends Serializable {
    T create();
}
