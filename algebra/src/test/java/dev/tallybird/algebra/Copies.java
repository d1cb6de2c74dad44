package dev.tallybird.algebra;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

final class Copies {
    private Copies() {}

    /** What arrives when a lambda that captures the value goes through Java serialization. */
    @SuppressWarnings("unchecked")
    static <T> T carried(T value) throws IOException, ClassNotFoundException {
        Mapping<String, T> capturing = ignored -> value;
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(capturing);
        }
        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return ((Mapping<String, T>) in.readObject()).apply("");
        }
    }
}
