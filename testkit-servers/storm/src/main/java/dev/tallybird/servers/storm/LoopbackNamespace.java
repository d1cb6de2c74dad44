package dev.tallybird.servers.storm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs a program where the only network is a private loopback, since Storm's daemons listen on every interface and ask for no
 * login. The program also gets process ids of its own, so the kernel ends all that it started when it ends. It ends when this JVM
 * does, however that ends. Needs Linux, {@code unshare} and {@code ip}.
 */
public final class LoopbackNamespace {
    // The shell stays as process 1, to reap orphans.
    private static final String INIT = "PATH=$PATH:/usr/sbin:/sbin ip link set lo up && \"$@\"; exit $?";

    private LoopbackNamespace() {}

    /** Why no namespace can be made here, if none can. */
    public static Optional<String> obstacle() throws InterruptedException {
        try {
            Process trial = start(List.of("true"));
            String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
            return trial.waitFor() == 0 ? Optional.empty() : Optional.of("cannot make a network namespace: " + output);
        } catch (IOException e) {
            return Optional.of("cannot make a network namespace: " + e.getMessage());
        }
    }

    /**
     * Runs a class's {@code main} in a new namespace, with this JVM's class path and a temporary directory that is deleted afterwards.
     *
     * @param lines hears each line that the program prints, to either stream
     * @return 0 if {@code main} returned, and 1 if it threw
     */
    public static int run(Class<?> program, List<String> arguments, Consumer<String> lines)
            throws IOException, InterruptedException {
        Path temporary = Files.createTempDirectory("tallybird-namespace");
        // A server that refuses root must reach its own directory as another user.
        Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rwx--x--x"));
        List<String> command = Jvm.command(System.getProperty("java.class.path"));
        command.addAll(List.of("-Djava.io.tmpdir=" + temporary, Entry.class.getName(), program.getName()));
        command.addAll(arguments);
        Process process = start(command);
        try {
            var copier = new Thread(() -> process.inputReader(UTF_8).lines().forEach(lines));
            copier.start();
            copier.join();
            return process.waitFor();
        } finally {
            process.getOutputStream().close();
            process.onExit().join();
            try (Stream<Path> paths = Files.walk(temporary)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    /** Refuses to go on where anyone else could connect. */
    static void requireInside() throws IOException {
        boolean entered = Entry.entered;
        for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
            entered &= device.isLoopback();
        }
        if (!entered) {
            throw new IllegalStateException(
                    "Storm's daemons listen on every interface, so start them only under LoopbackNamespace.run");
        }
    }

    private static Process start(List<String> program) throws IOException {
        var command = new ArrayList<>(
                List.of("unshare", "--net", "--ipc", "--pid", "--mount-proc", "--fork", "--kill-child"));
        if (!System.getProperty("user.name").equals("root")) {
            // The user stays who they are, since PostgreSQL would refuse a make-believe root too.
            command.addAll(List.of("--map-current-user", "--keep-caps"));
        }
        command.addAll(List.of("bash", "-c", INIT, "init"));
        command.addAll(program);
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    /** The first class inside. */
    static final class Entry {
        private static volatile boolean entered;

        private Entry() {}

        public static void main(String[] arguments) {
            entered = true;
            new Thread(Entry::haltWithParent, "parent-watchdog").start();
            int status = 1;
            try {
                var main = Class.forName(arguments[0]).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
                status = 0;
            } catch (ReflectiveOperationException e) {
                (e.getCause() == null ? e : e.getCause()).printStackTrace(System.out);
            } finally {
                Runtime.getRuntime().halt(status);
            }
        }

        private static void haltWithParent() {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                System.out.println("lost the parent: " + e);
            }
            Runtime.getRuntime().halt(1);
        }
    }
}
