package dev.tallybird.storm;

import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Board;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.Order;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.storm.internal.protocol.Survey;
import dev.tallybird.storm.internal.topology.NimbusErrors;
import dev.tallybird.storm.internal.topology.RemoteCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.generated.ErrorInfo;
import org.slf4j.LoggerFactory;

/**
 * A topology on a remote cluster. It holds nothing open, and the topology outlives it. It talks to the tasks through the job's outputs,
 * so this process must be able to reach those as well as Nimbus. Thread-safe.
 */
public final class Deployment {
    private static final long POLL_MILLIS = 100;
    private static final int POLLS_PER_LOOK_AT_NIMBUS = 10;

    private final RemoteCluster cluster;
    private final JobSpec spec;
    private final String name;
    private final String id;
    private final Halts halts;

    Deployment(RemoteCluster cluster, JobSpec spec, String name, String id, String skipCommand) {
        this.cluster = cluster;
        this.spec = spec;
        this.name = name;
        this.id = id;
        this.halts = new Halts(spec, id, skipCommand);
    }

    /**
     * Waits until all input so far has passed through every stage, a last line with no line end included. The job goes on running.
     * After an unfinished {@link #stop} it reads nothing new. This outwaits dead workers and stores that cannot be reached, until the thread is interrupted.
     *
     * @throws TallybirdException if a task has failed, the topology is gone, or a partition is halted at a bad record
     */
    public void drain() throws InterruptedException {
        carryOut(Order.DRAIN);
        halts.requireNone();
    }

    /**
     * Stops reading, commits what is in flight, empties the outboxes, and then {@linkplain #kill kills} the topology. Every shard of
     * every output then holds the same events, but for those of halted partitions.
     *
     * @throws TallybirdException if a task has failed, which leaves the topology to be killed
     */
    public void stop() throws InterruptedException {
        if (isAlive()) {
            carryOut(Order.STOP);
        }
        kill();
    }

    /** Kills the topology, and waits until its name is free. The next run reads again what was not yet committed. */
    public void kill() throws InterruptedException {
        if (isAlive()) {
            cluster.kill(name);
        }
        while (cluster.isTaken(name) && cluster.idOf(name).orElse(id).equals(id)) {
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** The partitions that wait at a bad record. */
    public List<HaltedPartition> halts() {
        return halts.list();
    }

    /**
     * Lets a partition go on without its bad record, in this run and all later ones. That loses what a trap would have taken.
     *
     * @throws TallybirdException if the partition is not halted there, or the halt cannot be skipped
     */
    public void skip(HaltedPartition halt) {
        halts.skip(halt.id());
    }

    void requireNoHalts() {
        halts.requireNone();
    }

    private boolean isAlive() {
        return cluster.idOf(name).equals(Optional.of(id));
    }

    /** Gives the sources an order together, and then drains each outbox once all the flows before it are done. */
    private void carryOut(Order order) throws InterruptedException {
        requireAlive();
        Set<ErrorInfo> earlier = cluster.failuresOf(id);
        await(
                order,
                spec.flows().stream()
                        .filter(flow -> flow.inlet() instanceof JobSpec.FromSource)
                        .toList(),
                earlier);
        for (JobSpec.Flow flow : spec.flows()) {
            if (flow.inlet() instanceof JobSpec.FromOutbox) {
                await(Order.DRAIN, List.of(flow), earlier);
            }
        }
    }

    private void await(Order order, List<JobSpec.Flow> flows, Set<ErrorInfo> earlier) throws InterruptedException {
        var tickets = new HashMap<String, Long>();
        var boards = new HashMap<String, Board>();
        try {
            for (int polls = 1; ; polls++) {
                try {
                    boolean answered = true;
                    for (JobSpec.Flow flow : flows) {
                        Board board = boards.get(flow.source());
                        if (board == null) {
                            board = new Board(flow.source(), id, new ShardPositions(spec.targetsOf(flow)));
                            boards.put(flow.source(), board);
                        }
                        answered &= isAnswered(order, board, tickets);
                    }
                    if (answered) {
                        return;
                    }
                } catch (IOException | UncheckedIOException e) {
                    LoggerFactory.getLogger(Deployment.class).warn("retrying after {}", TallybirdException.describe(e));
                }
                Thread.sleep(POLL_MILLIS);
                if (polls % POLLS_PER_LOOK_AT_NIMBUS == 0) {
                    requireHealthy(earlier);
                }
            }
        } finally {
            boards.values().forEach(Deployment::close);
        }
    }

    /** Gives the order whenever it is missing, since a store may lose its last commits. */
    private static boolean isAnswered(Order order, Board board, Map<String, Long> tickets) throws IOException {
        Survey survey = board.read();
        // The time keeps a ticket from being used again after such a loss.
        long ticket = tickets.computeIfAbsent(
                board.source(), source -> Math.max(survey.ticketOf(order) + 1, System.currentTimeMillis()));

        if (survey.ticketOf(order) < ticket) {
            board.give(order, ticket);
        }
        return survey.isAnswered(order, ticket);
    }

    private void requireAlive() {
        if (!isAlive()) {
            throw new TallybirdException("the topology '" + name + "' is no longer running");
        }
    }

    private void requireHealthy(Set<ErrorInfo> earlier) {
        requireAlive();
        for (ErrorInfo error : cluster.failuresOf(id)) {
            if (!earlier.contains(error)) {
                String text = error.get_error();
                throw new TallybirdException(
                        "in the topology '" + name + "', on " + error.get_host() + ":" + error.get_port() + ", "
                                + text.substring(text.indexOf(NimbusErrors.STOPPED))
                                        .split("\\R\tat ", 2)[0]
                                        .strip());
            }
        }
    }

    private static void close(Board board) {
        try {
            board.shards().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
