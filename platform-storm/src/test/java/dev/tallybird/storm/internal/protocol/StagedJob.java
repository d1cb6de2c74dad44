package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.Change;
import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.function.ToPairs;
import dev.tallybird.option.CacheSize;
import dev.tallybird.option.Options;
import dev.tallybird.producer.KeyedProducer;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.services.Services;
import dev.tallybird.sink.Sink;
import dev.tallybird.store.Store;
import dev.tallybird.storm.Specs;
import dev.tallybird.storm.internal.protocol.MemoryLog.Event;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Three sums in a row, a join against the job's own store, a loop, and a join that never answers the same way twice. What each must
 * end with depends on every earlier total that it saw, but not on the order in which partitions met.
 */
final class StagedJob implements Scenario {
    private final SplittableRandom random;
    private final List<Event> skipped = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private final Store<String, Long> counts;
    private final Store<String, Long> all;
    private final Store<String, Long> square;
    private final Store<String, Long> joined;
    private final Store<String, Long> answered;
    private final Store<String, Long> looped;
    private final Store<String, Long> scattered;
    private final Lines spans = new Lines("spans", new MemoryTarget(1));
    private final Lines answers = new Lines("answers", new MemoryTarget(1));
    private final JobSpec spec;

    StagedJob(MemoryLog log, SplittableRandom random) {
        this.random = random;
        counts = store("counts");
        all = store("all");
        square = store("square");
        joined = store("joined");
        answered = store("answered");
        looped = store("looped");
        scattered = store("scattered");
        log.poisonIsUnreadable = false;

        Producer<Event> source = Producer.source(log);
        Summed<String, Long> counted = source.sumByKey(counts, (event, out) -> out.emit(event.key(), 1L));
        KeyedProducer<String, Long> strands =
                source.mapToPair(event -> Pair.of(event.partition() + event.key(), event.offset()));
        Tail job = Tail.all(
                counted.map(pair -> pair.key() + " " + before(pair.value()) + " " + after(pair.value()) + ";")
                        .write(spans),
                counted.sumByKey(
                                all,
                                (Pair<String, Change<Long>> pair, ToPairs.Emitter<String, Long> out) ->
                                        out.emit("all", pair.value().delta()))
                        .mapValues(change -> after(change) * after(change) - before(change) * before(change))
                        .sumByKey(square),
                strands.mapValues(offset -> 1L).sumByKey(joined),
                strands.leftJoin(Services.store(joined))
                        .map(pair -> answer(log, pair))
                        .write(answers)
                        .sumByKey(answered, (line, out) -> out.emit("all", 1L)),
                source.mapToPair(event -> Pair.of(event.key(), 0))
                        .leftJoin(Services.store(looped))
                        .mapValues(match -> stepFrom(match.match().orElse(0L)))
                        .sumByKey(looped),
                source.lookup(new Fickle(random))
                        .sumByKey(
                                scattered, (pair, out) -> out.emit(pair.value().orElseThrow(), weightOf(pair.key()))));
        spec = Specs.of(job, Options.defaults(new CacheSize(random.nextInt(6))));
    }

    @Override
    public JobSpec spec() {
        return spec;
    }

    @Override
    public void expect(Event event) {
        events.add(event);
    }

    /** Each of a key's changes starts where the last ended. */
    @Override
    public void requireSound(int destination) {
        if (spec.destinations().get(destination).target().equals(spans.target())) {
            reachedBySpans();
        }
    }

    /** The poison fails after its delta is summed, so only its own answer goes missing. */
    @Override
    public void expectSkipped(Event poison) {
        skipped.add(poison);
    }

    @Override
    public boolean isExact(Set<String> halted) {
        var seen = new HashMap<String, Long>();
        var expectedAnswers = new ArrayList<String>();
        for (Event event : events) {
            String strand = event.partition() + event.key();
            long earlier = seen.merge(strand, 1L, Long::sum) - 1;
            if (!skipped.contains(event)) {
                expectedAnswers.add(strand + " " + event.offset() + " " + earlier);
            }
        }
        if (!except(halted, answers.written()).equals(except(halted, expectedAnswers))) {
            return false;
        }
        Map<String, Long> byKey = events.stream().collect(Collectors.groupingBy(Event::key, Collectors.counting()));
        long size = events.size();
        return !halted.isEmpty()
                || (reachedBySpans().equals(byKey)
                        && byKey.entrySet().stream()
                                .allMatch(key -> total(counts, key.getKey()) == key.getValue()
                                        && total(looped, key.getKey()) == loop(key.getValue()))
                        && seen.entrySet().stream()
                                .allMatch(strand -> total(joined, strand.getKey()) == strand.getValue())
                        && total(all, "all") == size
                        && total(answered, "all") == size - skipped.size()
                        && total(square, "all") == size * size
                        && IntStream.range(0, Fickle.ANSWERS)
                                        .mapToLong(answer -> total(scattered, "" + answer))
                                        .sum()
                                == events.stream()
                                        .mapToLong(StagedJob::weightOf)
                                        .sum());
    }

    private Map<String, Long> reachedBySpans() {
        var reached = new HashMap<String, Long>();
        for (String line : spans.written()) {
            String[] words = line.split(" ", -1);
            assertThat(Long.parseLong(words[1])).as(line).isEqualTo(reached.getOrDefault(words[0], 0L));
            reached.put(words[0], Long.parseLong(words[2]));
        }
        return reached;
    }

    private static List<String> except(Set<String> halted, List<String> lines) {
        return lines.stream()
                .filter(line -> halted.stream().noneMatch(line::startsWith))
                .sorted()
                .toList();
    }

    private static String answer(MemoryLog log, Pair<String, Joined<Long, Long>> pair) {
        Event poison = log.poison;
        if (poison != null
                && pair.key().startsWith(poison.partition())
                && pair.value().value() == poison.offset()) {
            throw new IllegalArgumentException(poison.name());
        }
        return pair.key() + " " + pair.value().value() + " "
                + pair.value().match().orElse(0L) + ";";
    }

    private static long stepFrom(long total) {
        return 1 + total % 5 + total / 7;
    }

    private static long loop(long times) {
        long total = 0;
        for (long i = 0; i < times; i++) {
            total += stepFrom(total);
        }
        return total;
    }

    private static long weightOf(Event event) {
        return event.name().hashCode();
    }

    private static long before(Change<Long> change) {
        return change.previous().orElse(0L);
    }

    private static long after(Change<Long> change) {
        return before(change) + change.delta();
    }

    private static long total(Store<String, Long> store, String key) {
        try (var client = store.openClient()) {
            return client.get(key).orElse(0L);
        }
    }

    private Store<String, Long> store(String name) {
        return Store.online(
                StoreSchema.of(name, Codecs.string(), Monoids.longSum(), Batcher.single()),
                new MemoryStore(random.nextInt(1, 4)));
    }

    private record Lines(String describe, MemoryTarget target) implements Sink<String> {
        @Override
        public void encode(String line, long time, ByteWriter out) {
            Codecs.string().write(line, out);
        }

        @Override
        public Optional<OnlineTarget> onlineTarget() {
            return Optional.of(target);
        }

        List<String> written() {
            return Stream.of(target.values(0).getOrDefault("", "").split(";", -1))
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }

    private record Fickle(SplittableRandom random) implements Service<Event, String> {
        static final int ANSWERS = 9;

        @Override
        public String describe() {
            return "a fickle service";
        }

        @Override
        public Optional<View<Event, String>> present() {
            return Optional.of(() -> (key, time) -> Optional.of("" + random.nextInt(ANSWERS)));
        }
    }
}
