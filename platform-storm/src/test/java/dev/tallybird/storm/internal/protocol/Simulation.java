package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.RecordException;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.storm.internal.protocol.Chaos.Fault;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** The real feeder, mapper and summers, with {@link Chaos} in the place of Storm. */
final class Simulation implements ChunkFeeder.Listener, ShardSummer.Listener {
    private static final int STORMY_STEPS = 120;
    private static final long TIMEOUT_MILLIS = 4_000;
    private static final long HANG_MILLIS = 300_000;

    final Chaos chaos;
    private final SplittableRandom random;
    private final MemoryLog log = new MemoryLog();
    private final Audit audit = new Audit();
    private final List<MemoryTarget> targets;
    private final List<Seat> seats = new ArrayList<>();
    private final List<Halt> halts = new ArrayList<>();
    private ChunkFeeder feeder;
    private ChunkMapper mapper;
    private long executions;
    private boolean drained;

    Simulation(long seed) throws IOException {
        chaos = new Chaos(seed);
        random = chaos.random;
        log.offsetsPerChunk = () -> random.nextInt(1, 8);
        log.unreachable = () -> chaos.strikes(Fault.LOG_UNREACHABLE);
        targets = List.of(new MemoryTarget(random.nextInt(1, 4)), new MemoryTarget(1));
        for (int destination = 0; destination < targets.size(); destination++) {
            connect(destination);
        }
        feeder = newFeeder();
        mapper = newMapper();
    }

    void run() throws IOException {
        int partitions = random.nextInt(1, 4);
        boolean poisoned = random.nextInt(5) == 0;
        for (int i = 0; i < STORMY_STEPS; i++) {
            if (random.nextInt(8) == 0) {
                grow("p" + random.nextInt(partitions), poisoned);
            }
            breakThings();
            step();
        }
        chaos.calm();
        // A real log cuts the same way each time, so luck must not be what lines chunks up with the shards.
        log.offsetsPerChunk = () -> 7;
        if (log.poison != null) {
            haltAndRepair(log.poison);
        }
        if (random.nextBoolean()) {
            drain();
            assertThat(audit.isExact(targets, Set.of()))
                    .as("exact once drained")
                    .isTrue();
        } else {
            runUntil("exact with no drain", () -> audit.isExact(targets, Set.of()));
        }
        // Stragglers must change nothing, and no summer may keep them for ever.
        chaos.advance(ShardSummer.HOLD_MILLIS);
        drain();
        chaos.advance(2 * ShardSummer.HOLD_MILLIS);
        step();
        assertThat(audit.isExact(targets, Set.of())).as("exact at the end").isTrue();
        assertThat(seats).allMatch(seat -> seat.current().unanswered == 0, "every block is answered");
    }

    private void haltAndRepair(MemoryLog.Event poison) throws IOException {
        drain();
        assertThat(halts).isNotEmpty().allMatch(halt -> halt.reason().contains(poison.name()));
        assertThat(audit.isExact(targets, Set.of(poison.partition())))
                .as("the other partitions are exact")
                .isTrue();
        log.poison = null;
        feeder = newFeeder();
    }

    private void drain() {
        drained = false;
        feeder.drain();
        runUntil("drained", () -> drained);
    }

    private void runUntil(String goal, BooleanSupplier reached) {
        for (long end = chaos.now + HANG_MILLIS; !reached.getAsBoolean(); step()) {
            if (chaos.now > end) {
                throw new AssertionError("never " + goal);
            }
        }
    }

    private void step() {
        for (int polls = random.nextInt(1, 4); polls > 0; polls--) {
            feeder.poll(chaos.now);
        }
        seats.forEach(seat -> seat.summers.forEach(summer -> summer.summer.tick(chaos.now)));
        chaos.advance(random.nextInt(random.nextInt(10) == 0 ? 1_000 : 80));
    }

    private void grow(String partition, boolean poisoned) {
        for (int events = random.nextInt(10); events > 0; events--) {
            MemoryLog.Event event = log.append(partition, "key" + random.nextInt(6));
            audit.expect(event);
            if (poisoned && log.poison == null && random.nextInt(20) == 0) {
                log.poison = event;
            }
            if (random.nextInt(8) == 0) {
                log.skip(partition, random.nextInt(12));
            }
        }
    }

    private void breakThings() throws IOException {
        Seat seat = seats.get(random.nextInt(seats.size()));
        if (chaos.strikes(Fault.FEEDER_CRASH)) {
            feeder = newFeeder();
        }
        if (chaos.strikes(Fault.SUMMER_CRASH)) {
            seat.replaceSummer();
        }
        if (chaos.strikes(Fault.COMMITS_LOST)) {
            for (int commits = random.nextInt(1, 4); commits > 0; commits--) {
                seat.target.loseLastCommit(seat.shard);
            }
        }
        if (random.nextInt(100) == 0) {
            feeder.drain();
        }
    }

    private void connect(int destination) {
        MemoryTarget target = targets.get(destination);
        int firstSeat = seats.size();
        for (int shard = 0; shard < target.shards(); shard++) {
            seats.add(new Seat(destination, target, shard));
        }
        target.unreachable = () -> chaos.strikes(Fault.STORE_UNREACHABLE);
        target.replyLost = () -> chaos.strikes(Fault.REPLY_LOST);
        target.afterCommit = shard -> {
            audit.requirePrefixes(destination, target);
            log.ends.keySet().stream()
                    .map(NameJob::partition)
                    .forEach(partition -> seats.get(firstSeat + shard)
                            .everCommitted
                            .merge(partition, target.offset(shard, partition), Math::max));
        };
    }

    private ChunkFeeder newFeeder() throws IOException {
        var window = new FlowWindow(1 << random.nextInt(9, 20), random.nextInt(1, 3));
        return new ChunkFeeder(
                NameJob.SOURCE,
                log,
                partition -> true,
                new ShardPositions(List.copyOf(targets)),
                window,
                random.nextBoolean(),
                this);
    }

    private ChunkMapper newMapper() throws IOException {
        return NameJob.mapper(log, targets, random.nextInt(6));
    }

    @Override
    public void send(Chunk chunk, Flight flight) {
        var tree = new Tree(feeder, flight);
        chaos.after(chaos.strikes(Fault.EARLY_TIMEOUT) ? random.nextInt(200) : TIMEOUT_MILLIS, tree::fail);
        Receipt receipt = tree.branch();
        chaos.send(() -> map(chunk, tree, receipt));
    }

    private void map(Chunk chunk, Tree tree, Receipt receipt) {
        var blocks = new ArrayList<Runnable>();
        try {
            mapper.map(chunk, executions++, tree.flight.patienceMillis(), chaos.now, (destination, whole) -> {
                Seat seat = seats.get(destination == NameJob.STORE ? whole.shard() : seats.size() - 1);
                for (Block block : cutAtRandom(whole)) {
                    Receipt blockReceipt = tree.branch();
                    blocks.add(() -> seat.deliver(block, blockReceipt));
                }
            });
            if (chaos.strikes(Fault.MAPPER_CRASH)) {
                blocks.subList(random.nextInt(blocks.size()), blocks.size()).clear();
                mapper = newMapper();
            } else {
                receipt.ack();
            }
        } catch (RecordException e) {
            var halt =
                    new Halt(NameJob.partition(chunk.partition()), chunk.from().offset(), e.toString());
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

    @Override
    public void halted(Halt halt) {
        halts.add(halt);
    }

    @Override
    public void drained() {
        drained = true;
    }

    @Override
    public void committed(Counts counts) {}

    @Override
    public void badChunk(Halt halt) {}

    @Override
    public void failed(Exception cause) {}

    /** What Storm's acker keeps for one chunk. */
    private final class Tree {
        final ChunkFeeder owner;
        final Flight flight;
        private final List<Boolean> acknowledged = new ArrayList<>();
        private boolean ended;

        Tree(ChunkFeeder owner, Flight flight) {
            this.owner = owner;
            this.flight = flight;
        }

        Receipt branch() {
            int index = acknowledged.size();
            acknowledged.add(false);
            return new Receipt() {
                @Override
                public void ack() {
                    chaos.send(() -> acknowledge(index));
                }

                @Override
                public void fail() {
                    chaos.send(Tree.this::fail);
                }
            };
        }

        void fail() {
            if (!ended) {
                ended = true;
                owner.fail(flight, chaos.now);
            }
        }

        private void acknowledge(int index) {
            acknowledged.set(index, true);
            if (!ended && !acknowledged.contains(false)) {
                ended = true;
                owner.ack(flight, chaos.now);
            }
        }
    }

    /** One shard, with its summer and perhaps a predecessor that does not know it was replaced. */
    private final class Seat {
        final int destination;
        final MemoryTarget target;
        final int shard;
        final List<Summer> summers = new ArrayList<>();
        final Map<SourcePartition, Long> everCommitted = new HashMap<>();

        Seat(int destination, MemoryTarget target, int shard) {
            this.destination = destination;
            this.target = target;
            this.shard = shard;
            replaceSummer();
        }

        Summer current() {
            return summers.get(0);
        }

        void replaceSummer() {
            ShardCache cache = destination == NameJob.STORE
                    ? NameJob.summingCache(random.nextInt(8))
                    : ShardCache.listing(random.nextInt(400));
            summers.add(0, new Summer(new ShardSummer(shard, target, cache, Simulation.this)));
            summers.subList(Math.min(summers.size(), random.nextInt(1, 3)), summers.size())
                    .clear();
        }

        void deliver(Block block, Receipt receipt) {
            Summer to = summers.size() > 1 && chaos.strikes(Fault.ZOMBIE_DELIVERY) ? summers.get(1) : current();
            to.unanswered++;
            Receipt checked = new Receipt() {
                private boolean answered;

                @Override
                public void ack() {
                    if (everCommitted.getOrDefault(block.partition(), 0L)
                            < block.to().offset()) {
                        throw new AssertionError("acknowledged before it was committed: " + block);
                    }
                    answer(receipt::ack);
                }

                @Override
                public void fail() {
                    answer(receipt::fail);
                }

                private void answer(Runnable answer) {
                    if (answered) {
                        throw new AssertionError("answered twice: " + block);
                    }
                    answered = true;
                    to.unanswered--;
                    answer.run();
                }
            };
            to.summer.receive(block, checked, chaos.now);
        }
    }

    private static final class Summer {
        final ShardSummer summer;
        int unanswered;

        Summer(ShardSummer summer) {
            this.summer = summer;
        }
    }
}
