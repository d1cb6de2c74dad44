package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.RecordException;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.storm.internal.protocol.Chaos.Fault;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One flow's real feeder and mapper, with {@link Chaos} in the place of Storm. */
final class SimulatedFlow implements ChunkFeeder.Listener {
    private static final long TIMEOUT_MILLIS = 4_000;

    final JobSpec.Flow flow;

    ChunkFeeder feeder;
    boolean drained;

    private final Chaos chaos;
    private final SplittableRandom random;
    private final JobSpec spec;
    private final List<List<Seat>> seats;
    private ChunkMapper mapper;
    /** A replaced feeder that still runs. */
    private @Nullable ChunkFeeder zombie;

    private @Nullable ChunkFeeder polled;
    private int run;

    /** Makes a flow that sends to {@code seats}, which are by destination and shard. */
    SimulatedFlow(Chaos chaos, JobSpec spec, JobSpec.Flow flow, List<List<Seat>> seats) throws IOException {
        this.chaos = chaos;
        this.random = chaos.random;
        this.spec = spec;
        this.flow = flow;
        this.seats = seats;
        this.mapper = new ChunkMapper(spec, flow);
        feeder = newFeeder();
    }

    Board board() throws IOException {
        return new Board(flow.source(), "run " + run, new ShardPositions(spec.targetsOf(flow)));
    }

    void poll() {
        if (zombie != null && random.nextInt(4) == 0) {
            polled = zombie;
            zombie.poll(chaos.now);
        }
        polled = feeder;
        feeder.poll(chaos.now);
    }

    /** As when a worker dies or is taken for dead. */
    void replaceFeeder() throws IOException {
        zombie = chaos.strikes(Fault.ZOMBIE_FEEDER) ? feeder : null;
        feeder = newFeeder();
    }

    /** As when the job is started again. */
    void beginRun() throws IOException {
        run++;
        zombie = null;
        feeder = newFeeder();
    }

    void buryZombie() {
        zombie = null;
    }

    private ChunkFeeder newFeeder() throws IOException {
        Board board = board();
        LogReader reader = flow.inlet() instanceof JobSpec.FromOutbox outbox
                ? new OutboxLog(spec.destinations().get(outbox.destination()), board.shards())
                : ((JobSpec.FromSource) flow.inlet()).log().openReader();
        var window = new FlowWindow(1 << random.nextInt(9, 20), random.nextInt(1, 3));
        return new ChunkFeeder(board, reader, Share.ALL, window, random.nextBoolean(), this);
    }

    @Override
    public void send(Chunk chunk, Flight flight) {
        var tree = new Tree(chaos, requireNonNull(polled), flight);
        chaos.after(chaos.strikes(Fault.EARLY_TIMEOUT) ? random.nextInt(200) : TIMEOUT_MILLIS, tree::fail);
        Receipt receipt = tree.branch();
        chaos.send(() -> map(chunk, tree, receipt));
    }

    @Override
    public void halted(Halt halt) {}

    @Override
    public void drained() {
        drained |= polled == feeder;
    }

    @Override
    public void failed(Exception cause) {}

    private void map(Chunk chunk, Tree tree, Receipt receipt) {
        var blocks = new ArrayList<Runnable>();
        try {
            mapper.map(
                    chunk,
                    chaos.removed.contains(Rule.TELL_EXECUTIONS_APART)
                            ? Objects.hash(flow.source(), chunk.partition(), chunk.from(), chunk.to())
                            : random.nextLong(),
                    tree.flight.patienceMillis(),
                    tree.flight.skips(),
                    chaos.now,
                    (destination, whole) -> {
                        Seat seat = seats.get(destination).get(whole.shard());
                        for (Block block : cutAtRandom(whole)) {
                            Receipt blockReceipt = tree.branch();
                            blocks.add(() -> seat.deliver(block, blockReceipt));
                        }
                    });
            if (chaos.strikes(Fault.MAPPER_CRASH)) {
                blocks.subList(random.nextInt(blocks.size()), blocks.size()).clear();
                mapper = new ChunkMapper(spec, flow);
            } else {
                receipt.ack();
            }
        } catch (RecordException e) {
            var partition = new SourcePartition(flow.source(), chunk.partition());
            post(Halt.of(partition, chunk.from().offset(), chunk.to().offset(), e, tree.flight.skips()));
            receipt.fail();
        } catch (IOException | UncheckedIOException e) {
            receipt.fail();
        }
        blocks.forEach(chaos::send);
    }

    private void post(Halt halt) {
        try {
            board().post(halt);
        } catch (IOException e) {
            failed(e);
        }
    }

    /** The mapper cuts only large blocks, so the small ones are cut here, differently on each replay. */
    private List<Block> cutAtRandom(Block whole) {
        if (whole.cells().length == 0 && chaos.removed.contains(Rule.SEND_EMPTY_BLOCKS)) {
            return List.of();
        }
        var pieces = new ArrayList<byte[]>();
        var piece = new ByteWriter();
        for (var cells = new BlockCursor(whole.cells()); cells.advance(); ) {
            cells.appendTo(piece);
            if (random.nextInt(4) == 0) {
                pieces.add(piece.toByteArray());
                piece.clear();
            }
        }
        pieces.add(piece.toByteArray());
        var blocks = new ArrayList<Block>();
        for (int i = 0; i < pieces.size(); i++) {
            blocks.add(new Block(
                    whole.shard(),
                    whole.partition(),
                    whole.from(),
                    whole.to(),
                    whole.execution(),
                    i == pieces.size() - 1 && chaos.removed.contains(Rule.COUNT_THE_BLOCKS) ? 0 : i,
                    i == pieces.size() - 1,
                    whole.patienceMillis(),
                    Counts.NONE,
                    whole.skips(),
                    pieces.get(i)));
        }
        return blocks;
    }
}
