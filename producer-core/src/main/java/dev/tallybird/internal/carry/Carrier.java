package dev.tallybird.internal.carry;

import dev.tallybird.TallybirdException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/** Turns objects into bytes for another JVM that has the same classes. The bytes are never stored. */
public final class Carrier {
    private Carrier() {}

    /**
     * Packs an object and all that it refers to.
     *
     * @throws TallybirdException naming the field that cannot be carried
     */
    public static byte[] pack(Object value) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new TallybirdException(e.toString(), e);
        }
        return bytes.toByteArray();
    }

    /** Makes a fresh copy of what was packed. */
    public static <T> T unpack(byte[] bytes, Class<T> type) {
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw new TallybirdException(e.toString(), e);
        }
    }
}
