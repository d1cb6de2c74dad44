package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a password comes from. No form shows it in its text. */
sealed interface Password extends Serializable {
    String read();

    record Given(String read) implements Password {
        @Override
        public String toString() {
            return "a password";
        }
    }

    record InEnvironment(String variable) implements Password {
        @Override
        public String read() {
            String value = System.getenv(variable);
            if (value == null) {
                throw new TallybirdException(
                        "the environment variable " + variable + " should hold a Redis password, but is not set");
            }
            return value;
        }
    }

    record InFile(String path) implements Password {
        @Override
        public String read() {
            try {
                return Files.readString(Path.of(path)).lines().findFirst().orElse("");
            } catch (IOException e) {
                throw new TallybirdException(
                        "cannot read a Redis password from " + path + ": " + TallybirdException.describe(e), e);
            }
        }
    }
}
