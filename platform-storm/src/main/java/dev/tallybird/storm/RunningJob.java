package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Counts;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.storm.internal.topology.EmbeddedCluster;
import dev.tallybird.storm.internal.topology.JobMonitor;
import dev.tallybird.storm.internal.topology.Launch;
import dev.tallybird.storm.internal.topology.Topologies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A topology that is running on the embedded cluster. Thread-safe. */
public final class RunningJob implements AutoCloseable {
    private final JobSpec spec;
    private final JobMonitor monitor;
    private final Halts halts;
    /** Open for the whole run, so that no other process can take an embedded store in between. */
    private final List<ShardPositions> destinations = new ArrayList<>();

    private @Nullable CompletableFuture<EmbeddedCluster.Lease> cluster;

    RunningJob(JobSpec spec, JobMonitor monitor, String skipCommand) {
        this.halts = new Halts(spec, monitor.id(), skipCommand);
        this.spec = spec;
        this.monitor = monitor;
    }

    void launch(Map<String, Object> configuration, Ownership ownership, boolean draining) throws IOException {
        Preflight.checkInputs(spec);
        // The cluster starts while the stores open.
        cluster = CompletableFuture.supplyAsync(
                EmbeddedCluster::lease, start -> new Thread(start, "tallybird-cluster-start").start());
        Preflight.prepareOutputs(spec, ownership, destinations);
        if (draining) {
            sourceFlows().forEach(monitor::requestDrain);
        }
        var topology = Topologies.build(Launch.of(spec, monitor.id(), halts.skipCommand()), spec);
        try {
            cluster.join().submit(monitor.id(), configuration, topology);
        } catch (CompletionException e) {
            throw new TallybirdException(TallybirdException.describe(requireNonNull(e.getCause())), e);
        }
    }

    /**
     * Waits until all input so far has passed through every stage, a last line with no line end included. The job goes on running.
     *
     * @throws TallybirdException if the job has failed, or a partition is halted at a bad record
     */
    public void drain() throws InterruptedException {
        Map<Integer, Long> tickets =
                sourceFlows().boxed().collect(Collectors.toMap(flow -> flow, monitor::requestDrain));
        // An outbox is complete only once all the flows before it are.
        for (int flow = 0; flow < spec.flows().size(); flow++) {
            Long ticket = tickets.get(flow);
            monitor.awaitDrain(flow, ticket == null ? monitor.requestDrain(flow) : ticket);
        }
        requireNoHalts();
    }

    /**
     * Waits until another thread closes the job.
     *
     * @throws TallybirdException if the job fails first
     */
    public void await() throws InterruptedException {
        monitor.awaitEnd();
    }

    /** The partitions that wait at a bad record. */
    public List<HaltedPartition> halts() {
        return halts.list();
    }

    /** See {@link Deployment#skip}. The record adds to the counter {@code skipped records}. */
    public void skip(HaltedPartition halt) {
        halts.skip(halt.id());
    }

    /** What this run has committed to each store and sink so far. */
    public List<OutputProgress> progress() {
        return destinationsOf(Destination.Kind.STORE, Destination.Kind.SINK)
                .mapToObj(this::progressOf)
                .toList();
    }

    /** The totals of the job's {@link dev.tallybird.Counter}s, by name, over the chunks that this run has committed. */
    public SortedMap<String, Long> counters() {
        return monitor.counters();
    }

    /** How many records this run has committed to the trap. */
    public long trapped() {
        return destinationsOf(Destination.Kind.TRAP)
                .mapToLong(trap -> monitor.committedTo(trap).cells())
                .sum();
    }

    /** Stops the job and closes its stores. What was not yet committed is read again by the next run. A job that has only just been started takes a few seconds to close. */
    @Override
    public void close() {
        if (!monitor.stop()) {
            return;
        }
        // Storm's shutdown gives up halfway if the thread is interrupted.
        boolean interrupted = Thread.interrupted();
        try (EmbeddedCluster.Lease lease = cluster == null
                ? null
                : cluster.handle((started, failure) -> started).join()) {
            Preflight.close(destinations);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void requireNoHalts() {
        halts.requireNone();
    }

    private IntStream sourceFlows() {
        return IntStream.range(0, spec.flows().size())
                .filter(flow -> spec.flows().get(flow).inlet() instanceof JobSpec.FromSource);
    }

    private IntStream destinationsOf(Destination.Kind... kinds) {
        return IntStream.range(0, spec.destinations().size())
                .filter(index ->
                        List.of(kinds).contains(spec.destinations().get(index).kind()));
    }

    /** A store's figures include those of its intake. */
    private OutputProgress progressOf(int output) {
        Destination destination = spec.destinations().get(output);
        Counts counts = Counts.NONE;
        long commits = 0;
        for (int i = 0; i < spec.destinations().size(); i++) {
            if (spec.destinations().get(i).address().equals(destination.address())) {
                counts = counts.plus(monitor.committedTo(i));
                commits += monitor.commitsTo(i);
            }
        }
        return new OutputProgress(destination.output(), counts.events(), counts.late(), counts.cells(), commits);
    }

    /**
     * What one run has committed to a store or sink. The figures are for people: after a crash they may be off by the chunks
     * that were then in flight, although the output is not.
     *
     * @param events the source events behind the commits, not counting those that came by way of an earlier sum
     * @param late those of them in batches that the offline layer already covered, which only a batch run can add to a read
     * @param shuffled the partial sums or records that went from the flatMap tasks to the summers
     */
    public record OutputProgress(String output, long events, long late, long shuffled, long commits) {
        /** One line for people. */
        public String summary() {
            if (events == 0 && shuffled > 0) {
                return output + ": " + shuffled + " results of earlier stages committed";
            }
            return output + ": " + events + " events committed"
                    + (late == 0 ? "" : ", " + late + " of them in batches that reads take from the offline layer");
        }
    }
}
