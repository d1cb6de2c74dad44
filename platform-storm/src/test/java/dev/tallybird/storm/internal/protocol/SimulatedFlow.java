package dev.tallybird.storm.internal.protocol;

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
import java.util.SplittableRandom;

/** One flow's real feeder and mapper, with {@link Chaos} in the place of Storm. */
final class SimulatedFlow implements ChunkFeeder.Listener {
    private static final long TIMEOUT_MILLIS = 4_000;

    final JobSpec.Flow flow;
    final List<Halt> halts = new ArrayList<>();
    ChunkFeeder feeder;
    boolean drained;

    private final Chaos chaos;
    private final SplittableRandom random;
    private final JobSpec spec;
    private final List<List<Seat>> seats;
    private ChunkMapper mapper;

    /** Makes a flow that sends to {@code seats}, which are by destination and shard. */
    SimulatedFlow(Chaos chaos, JobSpec spec, JobSpec.Flow flow, List<List<Seat>> seats) throws IOException {
        this.chaos = chaos;
        this.random = chaos.random;
        this.spec = spec;
        this.flow = flow;
        this.seats = seats;
        this.mapper = new ChunkMapper(spec, flow);
        replaceFeeder();
    }

    void replaceFeeder() throws IOException {
        var shards = new ShardPositions(spec.targetsOf(flow));
        LogReader reader = flow.inlet() instanceof JobSpec.FromOutbox outbox
                ? new OutboxLog(spec.destinations().get(outbox.destination()), shards)
                : ((JobSpec.FromSource) flow.inlet()).log().openReader();
        var window = new FlowWindow(1 << random.nextInt(9, 20), random.nextInt(1, 3));
        feeder = new ChunkFeeder(flow.source(), reader, partition -> true, shards, window, random.nextBoolean(), this);
    }

    @Override
    public void send(Chunk chunk, Flight flight) {
        var tree = new Tree(chaos, feeder, flight);
        chaos.after(chaos.strikes(Fault.EARLY_TIMEOUT) ? random.nextInt(200) : TIMEOUT_MILLIS, tree::fail);
        Receipt receipt = tree.branch();
        chaos.send(() -> map(chunk, tree, receipt));
    }

    @Override
    public void halted(Halt halt) {
        halts.add(halt);
    }

    @Override
    public void drained() {
        drained = true;
    }

    @Override
    public void failed(Exception cause) {}

    private void map(Chunk chunk, Tree tree, Receipt receipt) {
        var blocks = new ArrayList<Runnable>();
        try {
            mapper.map(chunk, random.nextLong(), tree.flight.patienceMillis(), chaos.now, (destination, whole) -> {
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
            var halt = new Halt(
                    new SourcePartition(flow.source(), chunk.partition()),
                    chunk.from().offset(),
                    e.toString());
            chaos.send(() -> tree.owner.halt(halt));
            receipt.fail();
        } catch (IOException | UncheckedIOException e) {
            receipt.fail();
        }
        blocks.forEach(chaos::send);
    }

    /** The mapper cuts only large blocks, so the small ones are cut here, differently on each replay. */
    private List<Block> cutAtRandom(Block whole) {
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
                    i,
                    i == pieces.size() - 1,
                    whole.patienceMillis(),
                    Counts.NONE,
                    pieces.get(i)));
        }
        return blocks;
    }
}
