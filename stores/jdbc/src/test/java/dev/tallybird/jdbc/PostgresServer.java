package dev.tallybird.jdbc;

import dev.tallybird.store.Secret;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A PostgreSQL server of its own, from the {@code initdb} and {@code postgres} on the {@code PATH}. It listens on loopback, asks for
 * a password, and keeps its files in a temporary directory. Both programs refuse root, who runs them as {@code nobody}.
 */
public final class PostgresServer implements Closeable {
    /** The superuser. */
    public static final String USER = "keeper";

    private static final boolean AS_ROOT = System.getProperty("user.name").equals("root");
    private static final long PATIENCE_SECONDS = 120;

    private final Path directory;
    private final int port;
    private final List<String> settings;
    private final String password = UUID.randomUUID().toString();
    private final AtomicInteger databases = new AtomicInteger();
    private final Thread atExit = new Thread(this::remove);
    private Process process;
    private boolean frozen;

    private PostgresServer(List<String> settings) throws IOException {
        this.settings = settings;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = socket.getLocalPort();
        }
        this.directory = handOver(Files.createTempDirectory("tallybird-postgres"));
    }

    /** Starts a new server with some settings, such as {@code "fsync=off"}. */
    public static PostgresServer start(String... settings) throws IOException {
        var server = new PostgresServer(List.of(settings));
        Runtime.getRuntime().addShutdownHook(server.atExit);
        try {
            server.initialize();
            server.restart();
            return server;
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public int port() {
        return port;
    }

    public String password() {
        return password;
    }

    /** The URL of the first database, with no credentials. */
    public String url() {
        return url("postgres");
    }

    public String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
    }

    /** The default store in the first database. */
    public JdbcStore store() {
        return store(url());
    }

    /** The default store at a URL, with this server's credentials. */
    public JdbcStore store(String url) {
        return JdbcStore.at(url).withUser(USER).withPassword(Secret.of(password));
    }

    /** Creates an empty database, and returns its URL. */
    public String newDatabase() throws SQLException {
        String name = "database" + databases.incrementAndGet();
        sql(url(), "create database " + name);
        return url(name);
    }

    public Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url, USER, password);
    }

    /** Runs some SQL, and returns the first column of its rows. */
    public List<String> sql(String url, String sql) throws SQLException {
        try (Connection connection = connect(url);
                Statement statement = connection.createStatement()) {
            var column = new ArrayList<String>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    column.add(rows.getString(1));
                }
            }
            return column;
        }
    }

    /** Writes a file that only the server may read. */
    public Path write(String name, String text) throws IOException {
        Path file = Files.writeString(directory.resolve(name), text);
        return handOver(Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------")));
    }

    /** Sends SIGKILL to all of the server's processes. */
    public synchronized void kill() throws IOException {
        if (process != null && process.isAlive()) {
            // Stopped, it starts no further child.
            signal("STOP", List.of(process.toHandle()));
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            waitFor(process.destroyForcibly());
        }
        frozen = false;
    }

    /** Sends SIGSTOP to all of the server's processes. Their connections stay open. */
    public synchronized void freeze() throws IOException {
        frozen = true;
        signal("STOP", List.of(process.toHandle()));
        signal("STOP", process.descendants().toList());
    }

    public synchronized void thaw() throws IOException {
        signal("CONT", process.descendants().toList());
        signal("CONT", List.of(process.toHandle()));
        frozen = false;
    }

    /** Kills the server if it runs, starts it on the same files and port, and waits until it has recovered. */
    public synchronized void restart() throws IOException {
        kill();
        var command = new ArrayList<>(List.of("postgres", "-D", "data", "-p", Integer.toString(port)));
        Stream.concat(
                        Stream.of(
                                "listen_addresses=127.0.0.1",
                                "unix_socket_directories=",
                                "dynamic_shared_memory_type=mmap"),
                        settings.stream())
                .forEach(setting -> command.addAll(List.of("-c", setting)));
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        int launches = 1;
        for (process = launch(command); !isReady(); pause(10)) {
            if (System.nanoTime() - deadline > 0 || launches > 20) {
                throw new IOException("PostgreSQL did not start: " + log());
            }
            // It refuses to start until the last of the killed processes has let go of the shared memory.
            if (!process.isAlive()) {
                pause(50L * launches++);
                process = launch(command);
            }
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        remove();
    }

    private void initialize() throws IOException {
        write("password", password);
        Process initdb = launch(List.of(
                "initdb",
                "--pgdata=data",
                "--username=" + USER,
                "--pwfile=password",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync"));
        if (waitFor(initdb) != 0) {
            throw new IOException("initdb failed. Is PostgreSQL on the PATH? " + log());
        }
    }

    private synchronized void remove() {
        try {
            if (process != null && process.isAlive()) {
                if (frozen) {
                    thaw();
                }
                // Unlike SIGKILL, this lets it free its shared memory.
                signal("QUIT", List.of(process.toHandle()));
                waitFor(process);
            }
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isReady() throws IOException {
        try {
            List<String> lines = Files.readAllLines(directory.resolve("data/postmaster.pid"));
            return lines.size() >= 8
                    && lines.get(0).equals(Long.toString(process.pid()))
                    && lines.get(7).startsWith("ready");
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private Process launch(List<String> command) throws IOException {
        var whole = new ArrayList<String>();
        if (AS_ROOT) {
            // It becomes the program, so the process id is the server's own.
            whole.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        whole.addAll(command);
        return new ProcessBuilder(whole)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        directory.resolve("log").toFile()))
                .start();
    }

    private String log() throws IOException {
        return Files.readString(directory.resolve("log"));
    }

    private static Path handOver(Path path) throws IOException {
        return AS_ROOT
                ? Files.setOwner(
                        path,
                        path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"))
                : path;
    }

    private static void signal(String name, List<ProcessHandle> processes) throws IOException {
        var command = new StringBuilder("kill -" + name);
        processes.forEach(target -> command.append(' ').append(target.pid()));
        // A child may have ended by itself since it was listed, so the status says nothing.
        waitFor(new ProcessBuilder("sh", "-c", command.toString()).start());
    }

    private static int waitFor(Process started) throws IOException {
        try {
            if (!started.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                started.destroyForcibly();
                throw new IOException("process " + started.pid() + " did not end");
            }
            return started.exitValue();
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static void pause(long millis) throws IOException {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static IOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("interrupted while waiting for PostgreSQL");
    }
}
