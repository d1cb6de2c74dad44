package dev.tallybird.internal.scratch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchDirectoryTest {
    @TempDir
    Path parent;

    @Test
    void goesWhenClosedAndLeavesItsNeighbourAlone() throws IOException {
        try (ScratchDirectory first = ScratchDirectory.createIn(parent)) {
            Path second;
            try (ScratchDirectory scratch = ScratchDirectory.createIn(parent)) {
                second = scratch.path();
                Files.writeString(Files.createDirectory(second.resolve("deep")).resolve("file"), "text");
            }
            assertThat(second).doesNotExist();
            assertThat(first.path()).exists();
        }
        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void anotherProcessKeepsItsDirectoryUntilItIsKilled() throws Exception {
        Process owner = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Owner.class.getName(),
                        parent.toString())
                .start();
        Path theirs;
        try {
            theirs = Path.of(owner.inputReader().readLine());
            ScratchDirectory.createIn(parent).close();
            assertThat(theirs).exists();
        } finally {
            owner.destroyForcibly().waitFor();
        }
        assertThat(theirs).exists();
        ScratchDirectory.createIn(parent).close();
        assertThat(parent).isEmptyDirectory();
    }

    static final class Owner {
        private Owner() {}

        public static void main(String[] arguments) throws IOException {
            try (ScratchDirectory scratch = ScratchDirectory.createIn(Path.of(arguments[0]))) {
                System.out.println(scratch.path());
                System.in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }
}
