package dev.tallybird.storm.internal.protocol;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;

/** A simulated clock, network and bad luck, all decided by one seed. */
final class Chaos {
    final SplittableRandom random;
    final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
    long now;
    Set<Rule> removed = Set.of();

    private final Map<Fault, Double> odds = new EnumMap<>(Fault.class);
    private final PriorityQueue<Due> agenda =
            new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::sequence));
    private long sequence;

    Chaos(long seed) {
        random = new SplittableRandom(seed);
        // A monotonic clock has no fixed origin.
        now = random.nextLong(-1L << 40, 1L << 40);
        // Each seed has only some faults, so that the common ones do not hide the rare.
        for (Fault fault : Fault.values()) {
            odds.put(fault, random.nextBoolean() ? 0 : random.nextDouble(fault.greatestOdds));
        }
    }

    boolean strikes(Fault fault) {
        boolean strikes = random.nextDouble() < odds.getOrDefault(fault, 0.0);
        if (strikes) {
            struck.merge(fault, 1, Integer::sum);
        }
        return strikes;
    }

    void calm() {
        odds.clear();
    }

    /** Delivers a message some time, and perhaps twice or never. Messages overtake each other even when all is calm. */
    void send(Runnable delivery) {
        for (int copies = strikes(Fault.LOSS) ? 0 : strikes(Fault.REPEAT) ? 2 : 1; copies > 0; copies--) {
            after(random.nextInt(strikes(Fault.DELAY) ? 8_000 : 60), delivery);
        }
    }

    void after(long millis, Runnable action) {
        agenda.add(new Due(now + millis, sequence++, action));
    }

    void advance(long millis) {
        long end = now + millis;
        while (!agenda.isEmpty() && agenda.element().time() <= end) {
            Due due = agenda.remove();
            now = due.time();
            due.action().run();
        }
        now = end;
    }

    enum Fault {
        LOSS(0.03),
        REPEAT(0.1),
        DELAY(0.05),
        EARLY_TIMEOUT(0.3),
        FEEDER_CRASH(0.03),
        ZOMBIE_FEEDER(0.9),
        MAPPER_CRASH(0.05),
        SUMMER_CRASH(0.1),
        ZOMBIE_DELIVERY(0.4),
        LOG_UNREACHABLE(0.03),
        STORE_UNREACHABLE(0.05),
        REPLY_LOST(0.2),
        COMMITS_LOST(0.1);

        final double greatestOdds;

        Fault(double greatestOdds) {
            this.greatestOdds = greatestOdds;
        }
    }

    private record Due(long time, long sequence, Runnable action) {}
}
