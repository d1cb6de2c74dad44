package dev.tallybird.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes a store's messages to a test's server, and upsets the statements that carry certain words. */
final class Relay implements Closeable {
    /** The statement is carried out, and the connection ends in place of its answer. */
    static final String LOSE_ANSWER = "(lose the answer)";
    /** The server gets the statement but not the message that commits it, as if the client had frozen between them. */
    static final String FREEZE = "(freeze)";

    final AtomicInteger roundTrips = new AtomicInteger();
    final AtomicInteger connections = new AtomicInteger();
    final AtomicInteger lostAnswers = new AtomicInteger();
    final CountDownLatch thawed = new CountDownLatch(1);

    private final PostgresServer server;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    Relay(PostgresServer server) throws IOException {
        this.server = server;
        inBackground(() -> {
            while (!listener.isClosed()) {
                pass(listener.accept());
            }
        });
    }

    JdbcStore store() {
        return server.store("jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + "/postgres?sslmode=disable");
    }

    @Override
    public void close() throws IOException {
        thawed.countDown();
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void pass(Socket client) throws IOException {
        connections.incrementAndGet();
        var backend = new Socket(listener.getInetAddress(), server.port());
        client.setTcpNoDelay(true);
        backend.setTcpNoDelay(true);
        sockets.addAll(List.of(client, backend));
        var losing = new AtomicBoolean();
        inBackground(
                () -> passRequests(new DataInputStream(client.getInputStream()), backend.getOutputStream(), losing));
        inBackground(() -> {
            try (client;
                    backend) {
                var buffer = new byte[1 << 16];
                for (int count; (count = backend.getInputStream().read(buffer)) > 0 && !losing.get(); ) {
                    client.getOutputStream().write(buffer, 0, count);
                }
            }
        });
    }

    private void passRequests(DataInputStream in, OutputStream out, AtomicBoolean losing)
            throws IOException, InterruptedException {
        out.write(readBody(in));
        boolean freezing = false;
        for (int type; (type = in.read()) >= 0; ) {
            byte[] body = readBody(in);
            String text = new String(body, ISO_8859_1);
            freezing |= text.contains(FREEZE);
            if (text.contains(LOSE_ANSWER)) {
                lostAnswers.incrementAndGet();
                losing.set(true);
            }
            if (type == 'S') {
                roundTrips.incrementAndGet();
                if (freezing) {
                    thawed.await();
                }
            }
            out.write(type);
            out.write(body);
        }
    }

    private static byte[] readBody(DataInputStream in) throws IOException {
        int length = in.readInt();
        return ByteBuffer.allocate(length)
                .putInt(length)
                .put(in.readNBytes(length - Integer.BYTES))
                .array();
    }

    private static void inBackground(Pump pump) {
        var thread = new Thread(() -> {
            try {
                pump.run();
            } catch (IOException | InterruptedException e) {
                // One side has gone.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface Pump {
        void run() throws IOException, InterruptedException;
    }
}
