package dev.tallybird.files;

import dev.tallybird.source.Position;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The line number at the start of each page of a file, worked out as far as errors have needed it. The process shares
 * it, or each split and chunk of a large file would count from the start.
 */
final class LineIndex {
    static final int PAGE_BYTES = 16 << 10;
    private static final int MOST_FILES = 256;
    /** In the order of their last use. */
    private static final Map<String, LineIndex> RECENT = new LinkedHashMap<>(16, 0.75f, true);

    private long[] firstLines = {1};
    private int lastPage;
    private Position reached = Position.START;
    private @Nullable ListedFile seen;

    private LineIndex() {}

    static LineIndex of(String name) {
        synchronized (RECENT) {
            LineIndex index = RECENT.computeIfAbsent(name, unknown -> new LineIndex());
            if (RECENT.size() > MOST_FILES) {
                RECENT.remove(RECENT.keySet().iterator().next());
            }
            return index;
        }
    }

    /** Reads the start of a page into {@code bytes} from index 1 on, after the byte before it, which may be a CR. */
    static void readPage(OpenFile file, int page, byte[] bytes, int length) throws IOException {
        bytes[0] = 0;
        int before = page == 0 ? 0 : 1;
        file.read((long) page * PAGE_BYTES - before, bytes, 1 - before, length + before);
    }

    /** The line ends between two offsets of a page that {@link #readPage} has read. */
    static int lineEnds(byte[] bytes, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            if (bytes[i + 1] == '\r' || (bytes[i + 1] == '\n' && bytes[i] != '\r')) {
                count++;
            }
        }
        return count;
    }

    synchronized long firstLineOf(int page, OpenFile file) throws IOException {
        ListedFile now = ListedFile.at(Path.of(file.name())).orElseThrow(() -> new NoSuchFileException(file.name()));
        if (!now.equals(seen) && !hasOnlyGrown(now, file)) {
            lastPage = 0;
            reached = Position.START;
        }
        seen = now;
        if (page > lastPage) {
            if (page >= firstLines.length) {
                firstLines = Arrays.copyOf(firstLines, 2 * page);
            }
            byte[] bytes = new byte[1 + PAGE_BYTES];
            for (int next = lastPage; next < page; next++) {
                readPage(file, next, bytes, PAGE_BYTES);
                firstLines[next + 1] = firstLines[next] + lineEnds(bytes, 0, PAGE_BYTES);
            }
            reached = Marks.at(file, (long) page * PAGE_BYTES);
            lastPage = page;
        }
        return firstLines[page];
    }

    private boolean hasOnlyGrown(ListedFile now, OpenFile file) throws IOException {
        return seen != null
                && now.identity().equals(seen.identity())
                && now.size() > seen.size()
                && Marks.holds(file, reached);
    }
}
