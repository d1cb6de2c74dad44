package dev.tallybird.redis;

import static java.util.Objects.requireNonNull;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.time.BatchId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a key's cells and its shard's header with one command. It asks for the descriptor only when a header does not match it. */
final class RedisReader implements OnlineReader {
    /** About how much a scan holds, over all shards. */
    private static final long SCAN_BYTES = 8 << 20;

    private final Nodes nodes;
    private final Place place;
    private final StoreSchema<?, ?> schema;
    private volatile @Nullable Layout accepted;

    RedisReader(Nodes nodes, Place place, StoreSchema<?, ?> schema) {
        this.nodes = nodes;
        this.place = place;
        this.schema = schema;
    }

    @Override
    public Snapshot read(List<byte[]> keys) throws IOException {
        Layout layout = accepted;
        List<Page> pages = layout == null ? List.of() : fetch(layout, keys);
        if (layout == null || !layout.describes(pages)) {
            Layout earlier = layout;
            layout = refresh();
            if (layout == null) {
                return nothing(keys.size());
            }
            if (earlier == null || earlier.fingerprint != layout.fingerprint) {
                pages = fetch(layout, keys);
            }
        }
        Header header = header(layout, pages);
        var cells = new ArrayList<CellCursor>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            cells.add(pages.get(i).cells(header.firstKept()));
        }
        return snapshot(cells, header);
    }

    @Override
    public Snapshot scan(KeyBounds bounds) throws IOException {
        Layout layout = refresh();
        if (layout == null) {
            return nothing(1);
        }
        List<Pager> pagers = layout.shards.stream()
                .map(shard -> new Pager(shard, bounds, SCAN_BYTES / layout.shards.size()))
                .toList();
        List<Page> pages = Pager.next(nodes, pagers);
        Header header = header(layout, pages);
        List<ShardCursor> cursors = IntStream.range(0, pagers.size())
                .mapToObj(shard -> new ShardCursor(pagers.get(shard), pages.get(shard), header))
                .toList();
        return snapshot(List.of(MergedCursor.of(cursors)), header);
    }

    @Override
    public void close() throws IOException {
        nodes.close();
    }

    /** A page for each key. For no keys, an empty one for each shard, whose headers say how far the whole store has got. */
    private List<Page> fetch(Layout layout, List<byte[]> keys) throws IOException {
        if (keys.size() == 1) {
            return List.of(Page.of(keys, nodes.ask(Page.request(layout.shardOf(keys.get(0)), keys))));
        }
        var keysByShard = new LinkedHashMap<ShardKeys, List<byte[]>>();
        if (keys.isEmpty()) {
            layout.shards.forEach(shard -> keysByShard.put(shard, List.of()));
        }
        var indexInShard = new int[keys.size()];
        for (int i = 0; i < keys.size(); i++) {
            List<byte[]> share = keysByShard.computeIfAbsent(layout.shardOf(keys.get(i)), shard -> new ArrayList<>());
            indexInShard[i] = share.size();
            share.add(keys.get(i));
        }
        List<?> replies = nodes.ask(keysByShard.entrySet().stream()
                .map(share -> Page.request(share.getKey(), share.getValue()))
                .toList());
        var pageByShard = new HashMap<ShardKeys, Page>();
        keysByShard.forEach((shard, share) -> pageByShard.put(shard, Page.of(share, replies.get(pageByShard.size()))));
        return keys.isEmpty()
                ? List.copyOf(pageByShard.values())
                : IntStream.range(0, keys.size())
                        .mapToObj(i -> requireNonNull(pageByShard.get(layout.shardOf(keys.get(i))))
                                .only(indexInShard[i]))
                        .toList();
    }

    private @Nullable Layout refresh() throws IOException {
        Descriptor descriptor = Descriptor.fetch(nodes, place).orElse(null);
        Layout layout = null;
        if (descriptor != null) {
            schema.requireSignature(descriptor.signature(), place.toString());
            layout = new Layout(descriptor.fingerprint(), place.shards(descriptor.shards()));
        }
        accepted = layout;
        return layout;
    }

    private Header header(Layout layout, List<Page> pages) {
        Header latest = Header.blank(layout.fingerprint);
        for (Page page : pages) {
            latest = latest.latest(header(page, layout.fingerprint));
        }
        return latest;
    }

    private Header header(Page page, long fingerprint) {
        return Header.parse(page.header(), fingerprint).requireOf(fingerprint, place);
    }

    private static Snapshot snapshot(List<CellCursor> cells, Header header) {
        return new Snapshot(
                cells,
                header.firstKept() == Header.NEVER ? Optional.empty() : Optional.of(new BatchId(header.firstKept())),
                header.committedAt() == Header.NEVER
                        ? Optional.empty()
                        : Optional.of(Instant.ofEpochMilli(header.committedAt())));
    }

    private static Snapshot nothing(int cursors) {
        return snapshot(Collections.nCopies(cursors, CellCursor.empty()), Header.blank(0));
    }

    private record Layout(long fingerprint, List<ShardKeys> shards) {
        ShardKeys shardOf(byte[] key) {
            return shards.get(KeyRouting.placeOf(key, shards.size()));
        }

        boolean describes(List<Page> pages) {
            for (Page page : pages) {
                if (page.header() == null
                        || Header.parse(page.header(), fingerprint).fingerprint() != fingerprint) {
                    return false;
                }
            }
            return true;
        }
    }

    private final class ShardCursor extends CellCursor {
        private final Pager pager;
        private final Header atStart;
        private CellCursor cells;

        ShardCursor(Pager pager, Page first, Header atStart) {
            this.pager = pager;
            this.atStart = atStart;
            this.cells = first.cells(atStart.firstKept());
        }

        @Override
        public boolean advance() {
            while (!cells.advance()) {
                if (pager.ended()) {
                    return false;
                }
                cells = nextPage().cells(atStart.firstKept());
            }
            setCell(cells);
            return true;
        }

        private Page nextPage() {
            try {
                Page page = pager.next(nodes);
                // The caller chose its version by the earlier trim, and may need the cells that are gone.
                if (header(page, atStart.fingerprint()).firstKept() > atStart.firstKept()) {
                    throw new IOException("the Redis store at " + place + " was trimmed during a scan. Read it again");
                }
                return page;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
