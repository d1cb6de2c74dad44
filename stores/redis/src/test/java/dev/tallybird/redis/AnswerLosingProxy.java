package dev.tallybird.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.redis.fixture.RedisServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Passes traffic on to a server, but hangs up instead of passing back the answer to a transaction. */
final class AnswerLosingProxy implements Closeable {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ServerSocket listener = new ServerSocket(0, 8, loopback);

    AnswerLosingProxy(int serverPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                var server = new Socket(loopback, serverPort);
                inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()));
                inBackground(() -> passAnswers(server, client));
            }
        });
    }

    String uri() {
        return "redis://" + RedisServer.HOST + ":" + listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static Void passAnswers(Socket server, Socket client) throws IOException {
        try (server;
                client) {
            var seen = new StringBuilder();
            var buffer = new byte[1 << 16];
            for (int length; (length = server.getInputStream().read(buffer)) > 0; ) {
                if (seen.append(new String(buffer, 0, length, UTF_8)).indexOf("+QUEUED\r\n*") >= 0) {
                    break;
                }
                client.getOutputStream().write(buffer, 0, length);
            }
        }
        return null;
    }

    /** Each task ends with an exception once its socket is closed. */
    private static void inBackground(Callable<?> task) {
        var thread = new Thread(new FutureTask<>(task));
        thread.setDaemon(true);
        thread.start();
    }
}
