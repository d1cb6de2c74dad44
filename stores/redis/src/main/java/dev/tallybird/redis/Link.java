package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisMovedDataException;

/** One connection. It never reconnects or repeats a command, and is of no use after any failure. */
final class Link implements Closeable {
    private static final int CONNECT_MILLIS = 5_000;
    private static final int REPLY_MILLIS = 30_000;

    /** Errors that trying again will not cure. */
    private static final List<String> LASTING = List.of("WRONGPASS", "NOAUTH", "NOPERM", "WRONGTYPE", "DENIED", "ERR");

    private final Place place;
    private final Node node;
    private final Socket socket;
    private final Connection connection;

    private Link(Place place, Node node, Socket socket) {
        this.place = place;
        this.node = node;
        this.socket = socket;
        this.connection = new Connection(() -> socket);
    }

    static Link open(Place place, Node node, Access access, boolean writes) throws IOException {
        var link = new Link(place, node, connect(place, node, access));
        try {
            link.signIn(access);
            if (place.database() != 0) {
                link.ask(Command.of(Protocol.Command.SELECT).add(place.database()));
            }
            if (writes) {
                link.requireNoEviction();
            }
            return link;
        } catch (IOException | RuntimeException e) {
            link.close();
            throw e;
        }
    }

    @Nullable
    Object ask(Command command) throws IOException {
        return ask(List.of(command)).get(0);
    }

    /** Sends the commands in one round trip, and throws if any fails. */
    List<?> ask(List<Command> commands) throws IOException {
        List<?> replies;
        try {
            for (Command command : commands) {
                connection.sendCommand(command.arguments);
            }
            replies = connection.getMany(commands.size());
        } catch (JedisException e) {
            throw new Broken(describe(place, node) + " did not answer: " + e.getMessage(), e);
        }
        check(replies);
        return replies;
    }

    /** Throws if any of some replies is an error. */
    void check(List<?> replies) throws IOException {
        for (Object reply : replies) {
            if (reply instanceof JedisDataException error) {
                String reason = String.valueOf(error.getMessage());
                String message = this + " answered: " + reason;
                if (reason.startsWith("MOVED") || reason.startsWith("ASK") || reason.startsWith("TRYAGAIN")) {
                    throw new Redirected(message, moves(replies));
                }
                if (LASTING.stream().anyMatch(reason::startsWith) && !reason.startsWith("ERR max number of clients")) {
                    throw new TallybirdException(message);
                }
                throw new IOException(message);
            }
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    @Override
    public String toString() {
        return describe(place, node);
    }

    private static Socket connect(Place place, Node node, Access access) throws IOException {
        var socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            socket.setSoTimeout(REPLY_MILLIS);
            socket.connect(new InetSocketAddress(node.host(), node.port()), CONNECT_MILLIS);
            return access.tls() ? Tls.secure(socket, node, access.trusted()) : socket;
        } catch (IOException e) {
            socket.close();
            throw new Broken("cannot connect to " + describe(place, node) + ": " + e, e);
        }
    }

    private static String describe(Place place, Node node) {
        return (node.equals(place.node()) ? "" : "the node " + node + " of ") + "the Redis store at " + place;
    }

    @SuppressWarnings("UnusedException") // A server that lacks AUTH repeats its arguments in the error.
    private void signIn(Access access) throws IOException {
        Password password = access.password();
        String user = access.user();
        if (password == null && user == null) {
            return;
        }
        Command auth = Command.of(Protocol.Command.AUTH);
        if (user != null) {
            auth.add(user);
        }
        auth.add(password == null ? "" : password.read());
        try {
            ask(auth);
        } catch (TallybirdException e) {
            throw new TallybirdException(
                    this + " refused to sign in " + (user == null ? "the default user" : "the user '" + user + "'")
                            + ": the password is wrong, the user is unknown, or the server takes no password");
        }
    }

    /** INFO, because hosted servers often forbid CONFIG. */
    private void requireNoEviction() throws IOException {
        String policy = Replies.text(ask(Command.of(Protocol.Command.INFO).add("memory")))
                .lines()
                .filter(line -> line.startsWith("maxmemory_policy:"))
                .map(line -> line.substring(line.indexOf(':') + 1))
                .findFirst()
                .orElse("unknown");
        if (!policy.equals("noeviction")) {
            throw new TallybirdException(this + " has the maxmemory-policy " + policy
                    + ", under which sums could vanish. Set it to noeviction");
        }
    }

    private Map<Integer, Node> moves(List<?> replies) {
        var moves = new HashMap<Integer, Node>();
        for (Object reply : replies) {
            if (reply instanceof JedisMovedDataException moved) {
                HostAndPort target = moved.getTargetNode();
                // A Cluster that does not know its own address gives only the port.
                String host = target.getHost().isEmpty() ? node.host() : target.getHost();
                moves.put(moved.getSlot(), new Node(host, target.getPort()));
            }
        }
        return moves;
    }

    /** The connection failed, so what was sent may or may not have run. */
    static final class Broken extends IOException {
        Broken(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** A command did not run, because its slot has moved or is moving. */
    static final class Redirected extends IOException {
        final transient Map<Integer, Node> moves;

        Redirected(String message, Map<Integer, Node> moves) {
            super(message);
            this.moves = moves;
        }
    }
}
