package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.Ledger;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * An archive's last commit. Replacing its file is the commit: bytes past the lengths named here belong to nothing.
 *
 * @param id random, so that an archive that was made again is not taken for the old one
 * @param newest the greatest timestamp of any record
 * @param lengths of the files, by hours since 1970
 */
record ArchiveState(
        long id,
        String topic,
        long committedAt,
        long newest,
        Ledger.Checkpoint checkpoint,
        NavigableMap<Long, Long> lengths) {
    static final long HOUR_MILLIS = 3_600_000;
    private static final String NAME = "_archive";
    private static final int VERSION = 1;
    private static final int PREFIX_BYTES = 1 + Long.BYTES;
    private static final DateTimeFormatter FILE_NAMES =
            DateTimeFormatter.ofPattern("uuuu-MM-dd/HH'.records'").withZone(ZoneOffset.UTC);

    static ArchiveState empty(String topic) {
        long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
        return new ArchiveState(id, topic, 0, 0, Ledger.Checkpoint.NONE, new TreeMap<>());
    }

    static String fileOf(long hour) {
        return FILE_NAMES.format(Instant.ofEpochMilli(hour * HOUR_MILLIS));
    }

    static Optional<ArchiveState> read(Path directory, String topic) throws IOException {
        Path path = directory.resolve(NAME);
        if (Files.notExists(path)) {
            return Optional.empty();
        }
        byte[] bytes = Files.readAllBytes(path);
        var in = new ByteReader(bytes);
        if (bytes.length > 0 && in.readByte() != VERSION) {
            throw new TallybirdException(
                    path + " has format version " + bytes[0] + ", but this Tallybird reads version " + VERSION);
        }
        if (bytes.length < PREFIX_BYTES
                || in.readFixedLong() != Frames.checksum(bytes, PREFIX_BYTES, bytes.length - PREFIX_BYTES)) {
            throw new TallybirdException(path + " is damaged: its checksum does not match");
        }
        var state = new ArchiveState(
                in.readFixedLong(),
                in.readString(),
                in.readLong(),
                in.readLong(),
                Ledger.Checkpoint.read(in),
                new TreeMap<>());
        if (!state.topic.equals(topic)) {
            throw new TallybirdException(
                    directory + " is an archive of the topic " + state.topic + ", not of " + topic);
        }
        for (long hour = 0; in.remaining() > 0; ) {
            hour += in.readLong();
            state.lengths.put(hour, in.readLong());
        }
        return Optional.of(state);
    }

    static void syncDirectory(Path directory) throws IOException {
        try (var channel = FileChannel.open(directory)) {
            channel.force(true);
        }
    }

    void write(Path directory) throws IOException {
        var body = new ByteWriter();
        body.writeFixedLong(id);
        body.writeString(topic);
        body.writeLong(committedAt);
        body.writeLong(newest);
        checkpoint.write(body);
        long previous = 0;
        for (Map.Entry<Long, Long> file : lengths.entrySet()) {
            body.writeLong(file.getKey() - previous);
            body.writeLong(file.getValue());
            previous = file.getKey();
        }
        var out = new ByteWriter();
        out.writeByte(VERSION);
        out.writeFixedLong(Frames.checksum(body.array(), 0, body.size()));
        out.writeBytes(body.array(), 0, body.size());
        Path next = Files.write(directory.resolve(NAME + ".next"), out.toByteArray());
        try (var channel = FileChannel.open(next, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
        Files.move(next, directory.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        syncDirectory(directory);
    }

    /** The time from which the archive may lack records that the topic has: its writer stopped then, or has got only so far. */
    long completeTo() {
        return checkpoint.applied().entrySet().stream()
                .filter(applied -> applied.getKey().partition().matches(Pattern.quote(topic) + "-\\d+"))
                .mapToLong(applied -> Mark.parse(applied.getValue().mark()).behindSince())
                .filter(since -> since != Mark.AT_HEAD)
                .reduce(committedAt + 1, Math::min);
    }
}
