package dev.tallybird.files;

import java.io.IOException;
import java.nio.file.Path;

/** Says {@code file:line} for byte offsets. It goes on from the last answer, and never counts more than a page again. */
final class Places {
    private final String name;
    private final byte[] bytes = new byte[1 + LineIndex.PAGE_BYTES];
    private int page = -1;
    private int length;
    private long firstLine;
    private int counted;
    private long line;
    private boolean unreadable;

    Places(String name) {
        this.name = name;
    }

    String at(long offset) {
        int wantedPage = (int) (offset / LineIndex.PAGE_BYTES);
        int within = (int) (offset % LineIndex.PAGE_BYTES);
        if (!unreadable && (wantedPage != page || within > length)) {
            load(wantedPage, within);
        }
        if (unreadable) {
            return name + " at byte " + offset;
        }
        if (within < counted) {
            rewind();
        }
        line += LineIndex.lineEnds(bytes, counted, within);
        counted = within;
        return name + ":" + line;
    }

    private void load(int wantedPage, int needed) {
        try (var file = new OpenFile(Path.of(name))) {
            long rest = file.size() - (long) wantedPage * LineIndex.PAGE_BYTES;
            length = (int) Math.max(needed, Math.min(LineIndex.PAGE_BYTES, rest));
            LineIndex.readPage(file, wantedPage, bytes, length);
            firstLine = LineIndex.of(name).firstLineOf(wantedPage, file);
            page = wantedPage;
            rewind();
        } catch (IOException e) {
            unreadable = true;
        }
    }

    private void rewind() {
        counted = 0;
        line = firstLine;
    }
}
