package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.storm.internal.protocol.Chaos.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Runs a scenario on the real feeders, mappers and summers, through a storm of faults and then a calm. */
final class Simulation {
    private static final int STORMY_STEPS = 120;
    private static final long HANG_MILLIS = 300_000;

    final Chaos chaos;
    private boolean skipped;
    private final SplittableRandom random;
    private final MemoryLog log = new MemoryLog();
    private final Scenario scenario;
    private final List<Seat> seats = new ArrayList<>();
    /** The first reads the log. */
    private final List<SimulatedFlow> flows = new ArrayList<>();

    Simulation(long seed, BiFunction<MemoryLog, SplittableRandom, Scenario> scenarios, Set<Rule> removed)
            throws IOException {
        chaos = new Chaos(seed);
        chaos.removed = removed;
        random = chaos.random;
        log.offsetsPerChunk = () -> random.nextInt(1, 8);
        log.unreachable = () -> chaos.strikes(Fault.LOG_UNREACHABLE);
        scenario = scenarios.apply(log, random);
        var seatsOfDestination = new ArrayList<List<Seat>>();
        for (int destination = 0; destination < scenario.spec().destinations().size(); destination++) {
            seatsOfDestination.add(connect(destination));
        }
        seatsOfDestination.forEach(seats::addAll);
        for (JobSpec.Flow flow : scenario.spec().flows()) {
            flows.add(new SimulatedFlow(chaos, scenario.spec(), flow, seatsOfDestination));
        }
    }

    void run() throws IOException {
        int partitions = random.nextInt(1, 4);
        boolean poisoned = random.nextInt(5) == 0;
        for (int i = 0; i < STORMY_STEPS; i++) {
            if (random.nextInt(8) == 0) {
                grow("p" + random.nextInt(partitions), poisoned);
            }
            breakThings();
            if (log.poison != null && random.nextInt(10) == 0) {
                skipInTheStorm(log.poison);
            }
            step();
        }
        chaos.calm();
        flows.forEach(SimulatedFlow::buryZombie);
        // A real log cuts the same way each time, so luck must not be what lines chunks up with the shards.
        log.offsetsPerChunk = () -> 7;
        if (log.poison != null) {
            haltAndRepair(log.poison);
        }
        if (random.nextBoolean()) {
            drain();
            assertThat(scenario.isExact(Set.of())).as("exact once drained").isTrue();
        } else {
            runUntil("exact with no drain", () -> scenario.isExact(Set.of()));
        }
        // Stragglers must change nothing, and no summer may keep them for ever.
        chaos.advance(ShardSummer.HOLD_MILLIS);
        drain();
        chaos.advance(2 * ShardSummer.HOLD_MILLIS);
        step();
        assertThat(scenario.isExact(Set.of())).as("exact at the end").isTrue();
        assertThat(seats).allMatch(seat -> seat.current().unanswered == 0, "every block is answered");
    }

    private void haltAndRepair(MemoryLog.Event poison) throws IOException {
        SimulatedFlow flow = flows.get(0);
        drain();
        if (skipped && flow.board().read().reachedHalts().isEmpty()) {
            return;
        }
        if (random.nextBoolean()) {
            flow.beginRun();
            drain();
        }
        // A store may have lost the skip, and the commits after it.
        List<Halt> halts = flow.board().read().reachedHalts();
        if (skipped && halts.isEmpty()) {
            return;
        }
        assertThat(halts).singleElement().matches(halt -> halt.reason().contains(poison.name()) && halt.skippable());
        assertThat(scenario.isExact(Set.of(poison.partition())))
                .as("the other partitions are exact")
                .isTrue();
        if (skipped || random.nextBoolean()) {
            skip(halts.get(0), poison);
        } else {
            log.poison = null;
            flow.beginRun();
        }
    }

    private void skipInTheStorm(MemoryLog.Event poison) {
        try {
            for (Halt halt : flows.get(0).board().read().reachedHalts()) {
                skip(halt, poison);
            }
        } catch (IOException e) {
            flows.get(0).failed(e);
        }
    }

    private void skip(Halt halt, MemoryLog.Event poison) throws IOException {
        if (!skipped) {
            scenario.expectSkipped(poison);
        }
        skipped = true;
        flows.get(0).board().skip(halt);
    }

    /** As an owner does from the same JVM, or through the stores. */
    private void drain() throws IOException {
        for (SimulatedFlow flow : flows) {
            if (random.nextBoolean()) {
                flow.drained = false;
                flow.feeder.drain();
                runUntil("drained", () -> flow.drained);
            } else {
                Board board = flow.board();
                long ticket = board.read().ticketOf(Order.DRAIN) + 1;
                board.give(Order.DRAIN, ticket);
                runUntil("answered", () -> board.read().isAnswered(Order.DRAIN, ticket));
            }
        }
    }

    private void runUntil(String goal, Goal reached) throws IOException {
        for (long end = chaos.now + HANG_MILLIS; !reached.isReached(); step()) {
            if (chaos.now > end) {
                throw new AssertionError("never " + goal);
            }
        }
    }

    private void step() {
        for (int polls = random.nextInt(1, 4); polls > 0; polls--) {
            flows.forEach(SimulatedFlow::poll);
        }
        seats.forEach(seat -> seat.summers.forEach(summer -> summer.summer.tick(chaos.now)));
        chaos.advance(random.nextInt(random.nextInt(10) == 0 ? 1_000 : 80));
    }

    private void grow(String partition, boolean poisoned) {
        for (int events = random.nextInt(10); events > 0; events--) {
            MemoryLog.Event event = log.append(partition, "key" + random.nextInt(6));
            scenario.expect(event);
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
        SimulatedFlow flow = flows.get(random.nextInt(flows.size()));
        if (chaos.strikes(Fault.FEEDER_CRASH)) {
            flow.replaceFeeder();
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
            flow.feeder.drain();
        }
    }

    private List<Seat> connect(int index) throws IOException {
        Destination destination = scenario.spec().destinations().get(index);
        var target = (MemoryTarget) destination.target();
        var caches = new ShardCaches(scenario.spec(), destination);
        Seat.Poster halts = halt -> flows.get(0).board().post(halt);
        List<Seat> own = IntStream.range(0, target.shards())
                .mapToObj(shard -> new Seat(chaos, caches, target, shard, halts))
                .toList();
        target.removed = chaos.removed;
        target.unreachable = () -> chaos.strikes(Fault.STORE_UNREACHABLE);
        target.replyLost = () -> chaos.strikes(Fault.REPLY_LOST);
        target.afterCommit = shard -> {
            scenario.requireSound(index);
            target.current(shard)
                    .applied()
                    .forEach((partition, position) ->
                            own.get(shard).everCommitted.merge(partition, position.offset(), Math::max));
        };
        return own;
    }

    private interface Goal {
        boolean isReached() throws IOException;
    }
}
