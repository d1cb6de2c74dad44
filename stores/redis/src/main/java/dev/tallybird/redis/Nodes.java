package dev.tallybird.redis;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.util.JedisClusterCRC16;

/**
 * Sends commands to the nodes that have their keys, over a connection for each thread that is busy. It learns a Cluster's layout from
 * its redirections, so a standalone server is simply one that never redirects. Thread-safe.
 */
final class Nodes implements Closeable {
    private static final int MAX_REDIRECTIONS = 250;
    private static final int REDIRECTIONS_WITHOUT_PAUSE = 3;
    private static final int PAUSE_MILLIS = 20;

    private final Place place;
    private final Access access;
    private final boolean writes;
    private final CopyOnWriteArrayList<Node> known = new CopyOnWriteArrayList<>();
    private final Map<Integer, Node> ownerBySlot = new ConcurrentHashMap<>();
    private final Map<Node, Deque<Link>> idle = new ConcurrentHashMap<>();
    private final AtomicLong disruptions = new AtomicLong();
    private volatile Node fallback;
    private volatile boolean closed;

    private Nodes(Place place, Access access, boolean writes) {
        this.place = place;
        this.access = access;
        this.writes = writes;
        this.fallback = place.node();
        known.add(place.node());
        known.addAllAbsent(access.otherNodes());
    }

    static Nodes forReading(Place place, Access access) {
        return new Nodes(place, access, false);
    }

    static Nodes forWriting(Place place, Access access) {
        return new Nodes(place, access, true);
    }

    /** Runs a command that is safe to repeat. */
    @Nullable
    Object ask(Command command) throws IOException {
        return ask(List.of(command)).get(0);
    }

    /** Runs commands that are safe to repeat, in one round trip for each node. */
    List<?> ask(List<Command> commands) throws IOException {
        return persist(
                true, () -> ownerBySlot.isEmpty() ? use(fallback, link -> link.ask(commands)) : scatter(commands));
    }

    /** Holds a conversation that is safe to repeat, on one connection to the node that has {@code key}. */
    <T> T repeatable(byte[] key, Conversation<T> conversation) throws IOException {
        return persist(true, () -> use(ownerOf(key), conversation));
    }

    /** Holds a conversation that starts again only if the server says that it has not run. */
    <T> T once(byte[] key, Conversation<T> conversation) throws IOException {
        return persist(false, () -> use(ownerOf(key), conversation));
    }

    /** Grows whenever a connection is lost or a slot moves. While it stands still, no server in use has restarted or been replaced. */
    long disruptions() {
        return disruptions.get();
    }

    @Override
    public void close() throws IOException {
        closed = true;
        for (Deque<Link> links : idle.values()) {
            closeAll(links);
        }
    }

    private List<?> scatter(List<Command> commands) throws IOException {
        var indexesByNode = new HashMap<Node, List<Integer>>();
        for (int i = 0; i < commands.size(); i++) {
            indexesByNode
                    .computeIfAbsent(ownerOf(commands.get(i).key), node -> new ArrayList<>())
                    .add(i);
        }
        var replies = new Object[commands.size()];
        for (Map.Entry<Node, List<Integer>> share : indexesByNode.entrySet()) {
            List<Integer> indexes = share.getValue();
            List<?> answers = use(
                    share.getKey(),
                    link -> link.ask(indexes.stream().map(commands::get).toList()));
            for (int i = 0; i < indexes.size(); i++) {
                replies[indexes.get(i)] = answers.get(i);
            }
        }
        return Arrays.asList(replies);
    }

    private <T> T persist(boolean repeatable, Attempt<T> attempt) throws IOException {
        int redirections = 0;
        int breaks = 0;
        while (true) {
            try {
                return attempt.run();
            } catch (Link.Redirected e) {
                ownerBySlot.putAll(e.moves);
                known.addAllAbsent(e.moves.values());
                if (++redirections > MAX_REDIRECTIONS) {
                    throw e;
                }
                if (redirections > REDIRECTIONS_WITHOUT_PAUSE) {
                    pause();
                }
            } catch (Link.Broken e) {
                // An idle connection may have died long ago, and each other node may know who has taken over.
                if (!repeatable || ++breaks > known.size()) {
                    throw e;
                }
            }
        }
    }

    private <T> T use(Node node, Conversation<T> conversation) throws IOException {
        if (closed) {
            throw new IllegalStateException("the connection to the Redis store at " + place + " is closed");
        }
        Deque<Link> links = idle.computeIfAbsent(node, unknown -> new ConcurrentLinkedDeque<>());
        Link link = links.pollFirst();
        try {
            if (link == null) {
                link = Link.open(place, node, access, writes);
            }
            T result = conversation.hold(link);
            links.addFirst(link);
            if (closed) {
                closeAll(links);
            }
            return result;
        } catch (IOException | RuntimeException e) {
            disruptions.incrementAndGet();
            try (Link unused = link) {
                if (e instanceof Link.Broken) {
                    avoid(node);
                    closeAll(links);
                }
                throw e;
            }
        }
    }

    private void avoid(Node node) {
        ownerBySlot.values().removeIf(node::equals);
        if (node.equals(fallback)) {
            fallback = known.get((known.indexOf(node) + 1) % known.size());
        }
    }

    private Node ownerOf(byte[] key) {
        return ownerBySlot.getOrDefault(JedisClusterCRC16.getSlot(key), fallback);
    }

    private static void closeAll(Deque<Link> links) throws IOException {
        for (Link link = links.poll(); link != null; link = links.poll()) {
            link.close();
        }
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for a Redis slot to move");
        }
    }

    interface Conversation<T> {
        T hold(Link link) throws IOException;
    }

    private interface Attempt<T> {
        T run() throws IOException;
    }
}
