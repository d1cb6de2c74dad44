package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc/self")
class LoopbackTest extends ClusterFixture {
    private static final String LISTENING = "0A";

    @Test
    void aRunningJobListensOnlyOnLoopback() throws Exception {
        append("first", "a\n");
        try (RunningJob running = start(wordCount(lines(), counts()))) {
            running.drain();
            assertThat(listeningAddresses()).isNotEmpty().allMatch(InetAddress::isLoopbackAddress);
        }
    }

    private static List<InetAddress> listeningAddresses() throws IOException {
        Set<String> descriptors = openDescriptors();
        var addresses = new ArrayList<InetAddress>();
        for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
            for (String row : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] columns = row.strip().split("\\s+", -1);
                if (columns[3].equals(LISTENING) && descriptors.contains("socket:[" + columns[9] + "]")) {
                    addresses.add(address(columns[1].substring(0, columns[1].indexOf(':'))));
                }
            }
        }
        return addresses;
    }

    private static Set<String> openDescriptors() throws IOException {
        var targets = new HashSet<String>();
        try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path link : links) {
                try {
                    targets.add(Files.readSymbolicLink(link).toString());
                } catch (NoSuchFileException closed) {
                    // It was closed since it was listed.
                }
            }
        }
        return targets;
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static InetAddress address(String hex) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
        for (int i = 0; i < hex.length(); i += 8) {
            bytes.putInt(Integer.parseUnsignedInt(hex, i, i + 8, 16));
        }
        return InetAddress.getByAddress(bytes.array());
    }
}
