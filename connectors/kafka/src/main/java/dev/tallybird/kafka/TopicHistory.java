package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A topic up to its last stable offsets, for batch runs. Each input is a range of one partition's offsets. */
record TopicHistory<T>(Decoding<T> decoding, @Nullable Instant start) implements Archive<T> {
    /** Platforms share out work by bytes, which Kafka does not tell. */
    private static final int NOMINAL_RECORD_BYTES = 128;
    /** Each split has a consumer of its own. */
    private static final long MIN_SPLIT_OFFSETS = 1 << 18;

    private static final String BEGINS = " begins";
    private static final int TAPER = 4;
    private static final Duration POLL_WAIT = Duration.ofMillis(100);
    private static final Duration MAX_SILENCE = Duration.ofMinutes(1);

    @Override
    public Offer offer(DateRange wanted) throws IOException {
        return offer(wanted, List.of());
    }

    @Override
    public Offer offer(DateRange wanted, List<Input> recorded) throws IOException {
        KafkaTopic topic = decoding.topic;
        for (Input input : recorded) {
            if (ArchivedEvents.isArchived(topic, input)) {
                throw Failures.readElsewhere(input, topic + " itself");
            }
        }
        List<Input> own = recorded.stream().filter(inputsOf(topic)).toList();
        Admin admin = Clients.admin(topic);
        try {
            TopicState state = TopicState.of(topic, admin);
            if (own.stream().anyMatch(input -> input.stamp() != stampOf(state))) {
                throw Failures.recreated(topic);
            }
            List<Long> retained = state.retained(topic, admin);
            if (own.isEmpty() && start == null && retained.stream().anyMatch(oldest -> oldest > 0)) {
                throw new TallybirdException(
                        topic + " no longer holds its first records (its partitions begin at the offsets " + retained
                                + "), so a first run would publish totals that lack them, and that hide what the online layer counted."
                                + " Read an archive instead, or accept that with KafkaSource.startingAt");
            }
            var firstStart = new FirstStart(state.id(), own.isEmpty() ? state.starts(topic, admin, start) : List.of());
            var stretches = new Stretches(own, NOMINAL_RECORD_BYTES);
            var inputs = new ArrayList<Input>();
            for (int number = 0; number < retained.size(); number++) {
                // An empty input records where the job began, even in a partition that has no records yet.
                String partition = topic.partition(number).toString();
                NavigableSet<Long> began = stretches.cutsOf(partition + BEGINS);
                long first = began.isEmpty() ? firstStart.offsetOf(number) : began.first();
                inputs.add(new Input(partition + BEGINS + "@" + first, 0, stampOf(state)));
                NavigableSet<Long> cuts = stretches.cutsOf(partition);
                cuts.add(first);
                // The offsets were listed one after another, so a new job's start may lie past the end.
                long end = own.isEmpty()
                        ? Math.max(first, state.ends().get(number))
                        : state.ends().get(number);
                cutTail(number, cuts, retained.get(number), end);
                inputs.addAll(stretches.between(partition, cuts, stampOf(state)));
            }
            return new Offer(wanted, List.copyOf(inputs));
        } finally {
            Clients.close(() -> admin.close(Duration.ZERO));
        }
    }

    @Override
    public String fingerprint(Input input, long length) {
        return Stretches.fingerprint(input, length);
    }

    @Override
    public List<Split> split(Input input, long targetSize) {
        long step = Math.max(MIN_SPLIT_OFFSETS, targetSize / NOMINAL_RECORD_BYTES) * NOMINAL_RECORD_BYTES;
        return LongStream.iterate(0, from -> from == 0 || from < input.size(), from -> from + step)
                .mapToObj(from -> new Split(input, from, Math.min(input.size(), from + step)))
                .toList();
    }

    @Override
    public Events<T> open(Split split) {
        if (split.size() == 0) {
            return decoding.events(() -> null);
        }
        String partition = Stretches.wholeOf(split.input());
        long base = Stretches.startOf(split.input());
        return decoding.events(new Range(
                decoding.topic,
                Integer.parseInt(partition.substring(partition.lastIndexOf('-') + 1)),
                base + split.start() / NOMINAL_RECORD_BYTES,
                base + split.end() / NOMINAL_RECORD_BYTES));
    }

    /** Tells the inputs that were read straight from {@code topic}. */
    static Predicate<Input> inputsOf(KafkaTopic topic) {
        Pattern names = Pattern.compile(Pattern.quote(topic.name()) + "-\\d+(" + BEGINS + ")?@\\d+");
        return input -> names.matcher(input.name()).matches();
    }

    private void cutTail(int partition, NavigableSet<Long> cuts, long retained, long end) {
        long read = cuts.last();
        if (read < retained) {
            throw Failures.lost(decoding.topic, partition, read, retained);
        }
        if (read > end) {
            throw Failures.truncated(decoding.topic, partition, end, read);
        }
        // The next run reads an input again if some of its events had to wait. Those are the newest, and must not share
        // an input with records that retention is about to take.
        if (end - read > read - retained) {
            for (long left = (end - read) / TAPER; left > 0; left /= TAPER) {
                cuts.add(end - left);
            }
        }
        cuts.add(end);
    }

    private static long stampOf(TopicState state) {
        return Uuid.fromString(state.id()).getLeastSignificantBits();
    }

    private static final class Range implements Blocks {
        private final KafkaTopic topic;
        private final Fetcher fetcher;
        private final PartitionBuffer buffer;
        private final int partition;
        private final long end;

        Range(KafkaTopic topic, int partition, long start, long end) {
            this.topic = topic;
            this.fetcher = new Fetcher(topic, 1);
            this.buffer = fetcher.bufferAt(partition, start, Mark.NO_EPOCH);
            this.partition = partition;
            this.end = end;
        }

        @Override
        public byte @Nullable [] next() throws IOException {
            if (buffer.from() >= end) {
                return null;
            }
            long began = System.nanoTime();
            while (!fetcher.poll(POLL_WAIT)) {
                if (System.nanoTime() - began > MAX_SILENCE.toNanos()) {
                    throw new IOException(topic + ": the brokers have sent nothing for a minute from "
                            + topic.partition(partition) + "@" + buffer.to());
                }
            }
            return buffer.take(end, Integer.MAX_VALUE).payload();
        }

        @Override
        public void close() {
            fetcher.close();
        }
    }
}
