package dev.tallybird.store;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A password, or the place where each process finds it. It prints as the place alone. */
public final class Secret implements Serializable {
    private final Kind kind;
    private final String text;

    private Secret(Kind kind, String text) {
        this.kind = kind;
        this.text = Objects.requireNonNull(text);
    }

    /** The password itself. It travels to the workers inside the serialized job, which a cluster keeps on its disks. */
    public static Secret of(String password) {
        return new Secret(Kind.GIVEN, password);
    }

    /** The value of an environment variable of the process that connects. Only the name travels. */
    public static Secret fromEnvironment(String variable) {
        return new Secret(Kind.VARIABLE, variable);
    }

    /** The UTF-8 text of a file, less its last line end, read anew for each connection. Only the path travels. */
    public static Secret fromFile(Path file) {
        return new Secret(Kind.FILE, file.toAbsolutePath().toString());
    }

    /**
     * Fetches the password.
     *
     * @throws TallybirdException if the variable is not set or the file cannot be read
     */
    public String reveal() {
        return switch (kind) {
            case GIVEN -> text;
            case VARIABLE -> readVariable();
            case FILE -> readFile();
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secret secret && kind == secret.kind && text.equals(secret.text);
    }

    @Override
    public int hashCode() {
        // A hash can reach a log, and would help to guess the password.
        return kind == Kind.GIVEN ? 0 : text.hashCode();
    }

    @Override
    public String toString() {
        return switch (kind) {
            case GIVEN -> "a hidden password";
            case VARIABLE -> "the password in the environment variable " + text;
            case FILE -> "the password in the file " + text;
        };
    }

    private String readVariable() {
        String value = System.getenv(text);
        if (value == null) {
            throw new TallybirdException("cannot read " + this + ": it is not set");
        }
        return value;
    }

    private String readFile() {
        try {
            return Files.readString(Path.of(text)).replaceFirst("\\r?\\n\\z", "");
        } catch (IOException e) {
            throw new TallybirdException("cannot read " + this + ": " + TallybirdException.describe(e), e);
        }
    }

    private enum Kind {
        GIVEN,
        VARIABLE,
        FILE
    }
}
