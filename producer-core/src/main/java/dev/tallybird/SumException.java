package dev.tallybird;

/** A semigroup could not add a key's values, as when a sum overflows. No single record is to blame. */
public final class SumException extends TallybirdException {
    public SumException(StoreSchema<?, ?> schema, byte[] key, RuntimeException cause) {
        super(
                "cannot sum the key " + schema.keyCodec().decode(key) + " of store '" + schema.name() + "': "
                        + describe(cause),
                cause);
    }
}
