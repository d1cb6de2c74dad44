package dev.tallybird.rocksdb;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.codec.ByteWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Reads the pages of a run that can hold some keys. Many cursors share one view, so each seeks back to its place and takes a few pages at a time. */
final class RunCursor extends BlockCursor {
    private static final int PAGES_PER_SEEK = 4;

    private final View view;
    private final byte[] prefix;
    // The first page with this key or a later one is the last to read.
    private final byte[] end;
    private final Runnable beforeSeek;
    private final Queue<byte[]> fetched = new ArrayDeque<>(PAGES_PER_SEEK);
    private byte @Nullable [] resumeAt;

    RunCursor(View view, Run run, KeyBounds bounds, Runnable beforeSeek) {
        this.view = view;
        this.prefix = Keys.pages(run.id());
        this.beforeSeek = beforeSeek;
        byte[] to = bounds.to();
        this.end = to == null ? Keys.lastPage(run.id()) : Keys.page(run.id(), to);
        this.resumeAt = Keys.page(run.id(), bounds.from());
    }

    /** The cells that {@code run} has of {@code key}, which outlive the view. */
    static CellCursor find(View view, Run run, byte[] key) throws IOException {
        requirePage(view, view.seek(Keys.page(run.id(), key), Keys.pages(run.id())));
        var cells = new BlockCursor(view.value());
        var found = new ByteWriter();
        for (int order = 0; order <= 0 && cells.advance(); ) {
            order = cells.compareKey(key, 0, key.length);
            if (order == 0) {
                cells.appendTo(found);
            }
        }
        return new BlockCursor(found.array(), 0, found.size());
    }

    @Override
    protected boolean loadNextBlock() {
        byte[] from = resumeAt;
        if (fetched.isEmpty() && from != null) {
            beforeSeek.run();
            try {
                fetch(from);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        byte[] page = fetched.poll();
        if (page == null) {
            return false;
        }
        load(page, 0, page.length);
        return true;
    }

    private void fetch(byte[] from) throws IOException {
        byte[] key = requirePage(view, view.seek(from, prefix));
        fetched.add(view.value());
        while (!isLast(key) && fetched.size() < PAGES_PER_SEEK) {
            key = requirePage(view, view.next(prefix));
            fetched.add(view.value());
        }
        resumeAt = isLast(key) ? null : Arrays.copyOf(key, key.length + 1);
    }

    private boolean isLast(byte[] pageKey) {
        return Arrays.compareUnsigned(pageKey, end) >= 0;
    }

    private static byte[] requirePage(View view, byte @Nullable [] key) {
        if (key == null) {
            throw view.damaged("a page is missing");
        }
        return key;
    }
}
