package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Follows a {@link LiveFile} of frames, without its lock. The last commit is read from the state file, since the data
 * file may hold any part of it. A position's mark is the header of the frame before it.
 */
final class TimedLogReader implements LogReader {
    private static final String PARTITION = "live";
    private static final String MARK_VERSION = "t1:";
    private static final int MAX_CHUNK_BYTES = 1 << 30;

    private final Path directory;
    private final Packing packing;
    private final Path data;
    private LiveState state = LiveState.EMPTY;
    private Position trusted = Position.START;

    TimedLogReader(Path directory, Packing packing) {
        this.directory = directory;
        this.packing = packing;
        this.data = LiveFile.dataPath(directory, packing);
    }

    @Override
    public List<String> partitions(Map<String, Position> known) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new TallybirdException(
                    "there is no directory " + directory + "; start the job that writes it, or create it empty");
        }
        packing.check(directory);
        return List.of(PARTITION);
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        refresh();
        long start = from.offset();
        long end = Math.min(state.end(), limit.offset());
        if (start >= end && from.equals(trusted)) {
            return Optional.empty();
        }
        try (FileBytes file = committed()) {
            if (start > 0 && !holds(file, from)) {
                throw new TallybirdException(data + " no longer holds the " + start + " bytes that were read from it."
                        + " Restore its directory, or give this job new outputs");
            }
            trusted = from;
            if (start >= end) {
                return Optional.empty();
            }
            Frame.Cut cut = Frame.cut(file, start, Math.min(limit.bytes(), MAX_CHUNK_BYTES), end);
            var to = new Position(
                    cut.end(),
                    MARK_VERSION + HexFormat.of().formatHex(cut.last().header()));
            byte[] frames = file.read(start, Math.toIntExact(cut.end() - start));
            return Optional.of(new Chunk(PARTITION, from, to, cut.end() == state.end(), frames));
        }
    }

    private void refresh() throws IOException {
        if (LiveState.token(directory) != state.checkpoint().token()) {
            LiveState newer = LiveState.read(directory);
            packing.check(directory);
            // The writer may not have synced its rename yet, and until then a power failure would undo the commit.
            StateFiles.syncDirectory(directory);
            state = newer;
            trusted = Position.START;
        }
    }

    private boolean holds(FileBytes file, Position position) throws IOException {
        if (!position.mark().startsWith(MARK_VERSION)) {
            throw Marks.foreign(data.toString());
        }
        byte[] header = HexFormat.of().parseHex(position.mark().substring(MARK_VERSION.length()));
        long frameStart =
                position.offset() - Frame.HEADER_BYTES - ByteBuffer.wrap(header).getInt();
        return position.offset() <= state.end() && Arrays.equals(file.read(frameStart, header.length), header);
    }

    private FileBytes committed() throws IOException {
        FileBytes last = FileBytes.copied(data.toString(), state.offset(), state.bytes());
        if (state.offset() == 0) {
            return last;
        }
        long size = ListedFile.at(data).map(ListedFile::size).orElse(0L);
        if (size < state.offset()) {
            throw new TallybirdException(
                    data + " has " + size + " bytes, but " + state.end() + " were committed. Restore it");
        }
        var earlier = new OpenFile(data);
        return new FileBytes() {
            @Override
            public String name() {
                return earlier.name();
            }

            @Override
            public byte[] read(long offset, int length) throws IOException {
                long split = state.offset();
                if (offset >= split) {
                    return last.read(offset, length);
                }
                int fromFile = (int) Math.min(length, split - offset);
                byte[] bytes = new byte[length];
                earlier.read(offset, bytes, 0, fromFile);
                System.arraycopy(state.bytes(), 0, bytes, fromFile, length - fromFile);
                return bytes;
            }

            @Override
            public void close() throws IOException {
                earlier.close();
            }
        };
    }
}
