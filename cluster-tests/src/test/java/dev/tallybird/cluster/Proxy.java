package dev.tallybird.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Stands between the job and a server on loopback, and breaks their connections when told to. It lasts as long as its JVM. */
final class Proxy {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int BUFFER_BYTES = 1 << 18;

    private final ServerSocket listener;
    private final int serverPort;
    private final Supplier<Predicate<String>> commits;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Cut> armed = new AtomicReference<>();
    private final AtomicInteger cuts = new AtomicInteger();

    Proxy(int serverPort, Supplier<Predicate<String>> commits) throws IOException {
        this.listener = new ServerSocket(0, 200, LOOPBACK);
        this.serverPort = serverPort;
        this.commits = commits;
        new Repeater("proxy", 0, this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Closes every connection, and returns how many there were. */
    int dropAll() {
        List<Link> open = List.copyOf(links);
        open.forEach(Link::close);
        return open.size();
    }

    /** Breaks the connection of the next commit, and returns when that is done. */
    void cutCommit(Cut cut) throws Exception {
        int before = cuts.get();
        armed.set(cut);
        Await.until("a commit to cut", () -> cuts.get() > before);
    }

    private void accept() throws IOException {
        var link = new Link(listener.accept());
        links.add(link);
        threads.execute(link::forwardRequests);
    }

    /** In each case the client sees its connection close, and no answer. */
    enum Cut {
        /** The server gets half of the commit. */
        TORN,
        /** The server gets all of it. */
        UNANSWERED,
        /** The server gets all of it, but only after the client has had time to go on without it. */
        LATE
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private volatile boolean cutting;

        Link(Socket client) {
            this.client = client;
        }

        void forwardRequests() {
            Predicate<String> isCommit = commits.get();
            var buffer = new byte[BUFFER_BYTES];
            try {
                server.connect(new InetSocketAddress(LOOPBACK, serverPort));
                server.setTcpNoDelay(true);
                client.setTcpNoDelay(true);
                threads.execute(this::forwardAnswers);
                for (int length; (length = client.getInputStream().read(buffer)) > 0; ) {
                    Cut cut = isCommit.test(new String(buffer, 0, length, ISO_8859_1)) ? armed.getAndSet(null) : null;
                    if (cut != null) {
                        cut(cut, buffer, length);
                        return;
                    }
                    server.getOutputStream().write(buffer, 0, length);
                }
            } catch (IOException | InterruptedException ended) {
                // The other side learns of it by the close.
            } finally {
                close();
            }
        }

        private void cut(Cut cut, byte[] request, int length) throws IOException, InterruptedException {
            cutting = true;
            try {
                client.close();
                Thread.sleep(cut == Cut.LATE ? 1_000 : 0);
                server.getOutputStream().write(request, 0, cut == Cut.TORN ? length / 2 : length);
                // A server may discard a request whose connection has closed.
                Thread.sleep(100);
            } finally {
                cuts.incrementAndGet();
            }
        }

        private void forwardAnswers() {
            try {
                server.getInputStream().transferTo(client.getOutputStream());
            } catch (IOException ended) {
                // The other side learns of it by the close.
            } finally {
                if (!cutting) {
                    close();
                }
            }
        }

        void close() {
            links.remove(this);
            try {
                client.close();
                server.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
