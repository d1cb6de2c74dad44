package dev.tallybird.kafka;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a topic's partitions into chunks of raw records. A partition's head is its last stable offset as of the latest
 * {@link #partitions}, which a drain calls first.
 */
final class TopicReader implements LogReader {
    private static final Duration FETCH_WAIT = Duration.ofMillis(2);
    private static final long MAX_READ_NANOS = 50_000_000;
    private static final long IDLE_POLL_NANOS = 1_000_000;
    /** The consumer retries in silence. This many waits take ten seconds at the least. */
    private static final int MAX_FRUITLESS_READS = 5_000;

    private static final byte[] NO_RECORDS = {};

    private final KafkaTopic topic;
    private final @Nullable Instant startTime;
    private final String startPartition;
    private final Admin admin;
    private final TopicWatch watch;
    private final @Nullable GroupReport report;
    /** Where the job began in the partitions that have positions. */
    private final Map<Integer, Long> firstOffsets = new HashMap<>();

    private @Nullable TopicState state;
    private @Nullable FirstStart firstStart;
    private @Nullable Fetcher fetcher;
    private long idleAt = System.nanoTime() - IDLE_POLL_NANOS;

    TopicReader(KafkaTopic topic, @Nullable Instant startTime, @Nullable String group) {
        this.topic = topic;
        this.startTime = startTime;
        this.startPartition = FirstStart.partitionOf(topic.name());
        this.admin = Clients.admin(topic);
        this.watch = new TopicWatch(topic, admin);
        this.report = group == null ? null : new GroupReport(group, admin);
    }

    @Override
    public List<String> partitions(Map<String, Position> known) throws IOException {
        TopicState now = watch.look();
        Position recorded = known.get(startPartition);
        if (recorded != null) {
            firstStart = FirstStart.parse(recorded.mark());
        } else if (firstStart == null) {
            firstStart = new FirstStart(now.id(), now.starts(topic, admin, startTime));
        }
        requireId(firstStart.topicId(), now);
        var names = new ArrayList<>(List.of(startPartition));
        for (int number = 0; number < now.ends().size(); number++) {
            String name = topic.partition(number).toString();
            names.add(name);
            Position reached = known.getOrDefault(name, Position.START);
            if (reached.offset() > 0) {
                Mark mark = Mark.parse(reached.mark());
                requireId(mark.topicId(), now);
                firstOffsets.put(number, mark.first());
                if (reached.offset() > now.ends().get(number)) {
                    throw Failures.truncated(topic, number, now.ends().get(number), reached.offset());
                }
            }
        }
        state = now;
        if (report != null) {
            report.send();
        }
        return names;
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        if (partition.equals(startPartition)) {
            return from.offset() > 0
                    ? Optional.empty()
                    : Optional.of(new Chunk(
                            partition, from, requireNonNull(firstStart).position(), true, NO_RECORDS));
        }
        int number = numberOf(partition);
        String topicId = requireNonNull(state).id();
        Optional<Chunk> chunk;
        if (from.offset() > 0) {
            chunk = cut(partition, from, Mark.parse(from.mark()), limit);
        } else {
            long first = Math.min(
                    limit.offset(),
                    firstOffsets.getOrDefault(number, requireNonNull(firstStart).offsetOf(number)));
            boolean atHead = first >= endOf(number);
            Mark mark = Mark.atStart(topicId, first, atHead);
            chunk = first == 0
                    ? cut(partition, from, mark, limit)
                    : Optional.of(new Chunk(partition, from, mark.at(first), atHead, NO_RECORDS));
        }
        chunk.ifPresent(cut -> requireSameRecords(cut, limit));
        return chunk;
    }

    @Override
    public boolean isFetching(String partition, Position from) {
        return !partition.equals(startPartition) && from.offset() < endOf(numberOf(partition));
    }

    @Override
    public long knownEnd(String partition) {
        return partition.equals(startPartition) ? 0 : endOf(numberOf(partition));
    }

    @Override
    public void release(String partition, Position position) {
        // A store may also have positions in a topic that its job used to read.
        if (report != null && position.offset() > 0 && partition.matches(Pattern.quote(topic.name()) + "-\\d+")) {
            report.note(topic.partition(numberOf(partition)), position.offset());
        }
    }

    @Override
    public void close() {
        if (fetcher != null) {
            fetcher.close();
        }
        Clients.close(() -> {
            if (report != null) {
                report.finish();
            }
            admin.close(Duration.ZERO);
        });
    }

    private Optional<Chunk> cut(String partition, Position from, Mark mark, Limit limit) throws IOException {
        int number = numberOf(partition);
        if (fetcher == null) {
            fetcher = new Fetcher(topic, requireNonNull(state).ends().size());
        }
        PartitionBuffer buffer = fetcher.bufferAt(number, from.offset(), mark.leaderEpoch());
        try {
            fill(fetcher, buffer, endOf(number), limit);
        } catch (TallybirdException e) {
            // To the consumer, a topic that was made again only looks short.
            requireId(mark.topicId(), TopicState.of(topic, admin));
            throw e;
        }
        if (buffer.isEmpty()) {
            if (from.offset() >= endOf(number)) {
                buffer.shrinkIfEmpty();
            } else if (buffer.countFruitlessRead() % MAX_FRUITLESS_READS == 0) {
                throw new IOException(topic + ": the brokers send nothing from " + partition + "@" + from.offset());
            }
            return Optional.empty();
        }
        PartitionBuffer.Taken taken = buffer.take(limit.offset(), limit.bytes());
        boolean atHead = taken.to() >= endOf(number) && (buffer.isEmpty() || limit.draining());
        var next = new Mark(
                mark.topicId(),
                mark.first(),
                mark.records() + taken.records(),
                buffer.leaderEpoch(),
                atHead ? Mark.AT_HEAD : Math.max(0, taken.timestamp()));
        return Optional.of(new Chunk(partition, from, next.at(taken.to()), atHead, taken.payload()));
    }

    private void fill(Fetcher source, PartitionBuffer buffer, long end, Limit limit) throws IOException {
        long began = System.nanoTime();
        // One poll serves all partitions, so many idle ones need not poll in turn.
        if (buffer.to() >= end && began - idleAt < IDLE_POLL_NANOS) {
            return;
        }
        int wanted = Math.min(limit.bytes(), source.shareBytes);
        while (buffer.size() < wanted && buffer.to() < limit.offset() && System.nanoTime() - began < MAX_READ_NANOS) {
            if (!source.poll(buffer.isEmpty() && buffer.to() < end ? FETCH_WAIT : Duration.ZERO)) {
                idleAt = System.nanoTime();
                return;
            }
        }
    }

    /** A shard that is further on has counted this range. Those that count it now must get the same records. */
    private void requireSameRecords(Chunk chunk, Limit limit) {
        if (chunk.to().offset() != limit.offset() || limit.mark().isEmpty()) {
            return;
        }
        long before = Mark.parse(limit.mark()).records();
        long now = Mark.parse(chunk.to().mark()).records();
        if (now != before) {
            throw new TallybirdException(chunk.partition() + " has changed: some outputs counted " + before
                    + " records before offset " + limit.offset() + ", but the others can now get " + now
                    + ". Compaction has removed some, so the outputs cannot agree. Raise min.compaction.lag.ms on "
                    + topic + ", and start on empty outputs");
        }
    }

    private void requireId(String recorded, TopicState now) {
        if (!recorded.equals(now.id())) {
            throw Failures.recreated(topic);
        }
    }

    private long endOf(int number) {
        return requireNonNull(state).ends().get(number);
    }

    private int numberOf(String partition) {
        return Integer.parseInt(partition, topic.name().length() + 1, partition.length(), 10);
    }
}
