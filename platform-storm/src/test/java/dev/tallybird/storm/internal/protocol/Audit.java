package dev.tallybird.storm.internal.protocol;

import dev.tallybird.storm.internal.protocol.MemoryLog.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Compares a {@link NameJob}'s outputs with its log, knowing nothing of positions or routing. */
final class Audit implements Scenario {
    private final List<MemoryTarget> targets;
    private final JobSpec spec;

    private final Map<Strand, StringBuilder> expected = new HashMap<>();

    Audit(MemoryLog log, SplittableRandom random) {
        targets = List.of(new MemoryTarget(random.nextInt(1, 4)), new MemoryTarget(1));
        spec = NameJob.spec(log, targets, random.nextInt(6));
    }

    @Override
    public JobSpec spec() {
        return spec;
    }

    @Override
    public void expect(Event event) {
        for (Strand strand : List.of(
                new Strand(NameJob.STORE, event.key(), event.partition()),
                new Strand(NameJob.SINK, "", event.partition()))) {
            expected.computeIfAbsent(strand, unknown -> new StringBuilder()).append(event.name());
        }
    }

    @Override
    public void expectSkipped(Event poison) {
        expected.replaceAll(
                (strand, names) -> new StringBuilder(names.toString().replace(poison.name(), "")));
    }

    /** At any moment, an output holds a prefix of each strand: nothing twice, skipped or out of order. */
    @Override
    public void requireSound(int destination) {
        strands(destination, targets.get(destination)).forEach((strand, names) -> {
            String all = expected.getOrDefault(strand, new StringBuilder()).toString();
            if (!all.startsWith(names.toString())) {
                throw new AssertionError(strand + " holds " + names + " but the log has " + all);
            }
        });
    }

    @Override
    public boolean isExact(Set<String> exceptPartitions) {
        Map<Strand, StringBuilder> actual = strands(NameJob.STORE, targets.get(NameJob.STORE));
        actual.putAll(strands(NameJob.SINK, targets.get(NameJob.SINK)));
        return expected.entrySet().stream()
                .filter(strand -> !exceptPartitions.contains(strand.getKey().partition()))
                .allMatch(strand ->
                        strand.getValue().compareTo(actual.getOrDefault(strand.getKey(), new StringBuilder())) == 0);
    }

    private static Map<Strand, StringBuilder> strands(int destination, MemoryTarget target) {
        var strands = new HashMap<Strand, StringBuilder>();
        for (int shard = 0; shard < target.shards(); shard++) {
            target.values(shard).forEach((key, names) -> {
                for (int start = 0; start < names.length(); start = names.indexOf(';', start) + 1) {
                    String partition = names.substring(start, names.indexOf('@', start));
                    strands.computeIfAbsent(new Strand(destination, key, partition), unknown -> new StringBuilder())
                            .append(names, start, names.indexOf(';', start) + 1);
                }
            });
        }
        return strands;
    }

    /** Events whose order among themselves is promised. */
    private record Strand(int destination, String key, String partition) {}
}
