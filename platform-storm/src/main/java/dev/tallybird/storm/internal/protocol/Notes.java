package dev.tallybird.storm.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * The kinds of notes that a job keeps among the positions of an output's first shard. A note's source is its kind, so any output
 * can hold notes with no code of its own.
 */
public enum Notes {
    OUTBOX_READER("(readers of the outbox)"),
    INTAKE_READER("(readers of the intake)"),
    OWNER("(job)"),
    HALT("(halt)"),
    SKIP("(skip)"),
    ORDER("(order)"),
    ANSWER("(answer)");

    private static final String VERSION = "1";
    private static final List<String> SOURCES =
            Arrays.stream(values()).map(Notes::source).toList();

    private final String source;

    Notes(String source) {
        this.source = source;
    }

    /** Whether a position is a real one, and no note. */
    public static boolean isOfSource(SourcePartition partition) {
        return !SOURCES.contains(partition.source());
    }

    /** A note that holds a number and some fields. */
    public static Position note(long number, String... fields) {
        return new Position(number, join(fields));
    }

    public static List<String> fieldsOf(Position note) {
        return split(note.mark());
    }

    /** Eight characters that stand for some texts. */
    public static String digest(List<String> texts) {
        var checksum = new CRC32();
        checksum.update(String.join("\n", texts).getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    public String source() {
        return source;
    }

    public SourcePartition key(String... fields) {
        return new SourcePartition(source, join(fields));
    }

    static List<String> split(String text) {
        List<String> parts = List.of(text.split(" ", -1));
        if (!parts.get(0).equals(VERSION)) {
            throw new TallybirdException(
                    "a job's note has format version " + parts.get(0) + ", and this release reads " + VERSION);
        }
        return parts.stream()
                .skip(1)
                .map(part -> URLDecoder.decode(part, UTF_8))
                .toList();
    }

    private static String join(String... fields) {
        return Arrays.stream(fields)
                .map(field -> " " + URLEncoder.encode(field, UTF_8))
                .collect(Collectors.joining("", VERSION, ""));
    }
}
