package dev.tallybird.servers.storm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoopbackNamespaceTest {
    @Test
    void stormIsRefusedOutside(@TempDir Path directory) {
        assertThatThrownBy(() -> StormCluster.start(directory, Map.of())).hasMessageContaining("LoopbackNamespace.run");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aProgramSeesOnlyLoopbackAndLeavesNothingBehindWhenItFails() throws Exception {
        LoopbackNamespace.obstacle().ifPresent(Assumptions::abort);
        String mark = UUID.randomUUID().toString();
        var lines = new ArrayList<String>();

        assertThat(LoopbackNamespace.run(Careless.class, List.of(mark), lines::add))
                .isEqualTo(1);

        assertThat(lines).contains("[lo]", "java.lang.IllegalStateException: left a child");
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .isNotEmpty()
                .noneMatch(command -> command.contains(mark));
    }

    static final class Careless {
        public static void main(String[] arguments) throws Exception {
            System.out.println(NetworkInterface.networkInterfaces()
                    .map(NetworkInterface::getName)
                    .toList());
            new ProcessBuilder("bash", "-c", "sleep 100; exit", arguments[0]).start();
            throw new IllegalStateException("left a child");
        }
    }
}
