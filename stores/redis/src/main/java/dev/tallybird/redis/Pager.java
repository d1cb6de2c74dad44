package dev.tallybird.redis;

import dev.tallybird.cell.KeyBounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import redis.clients.jedis.Protocol;

/** Walks a shard's keys in order, in pages whose length adapts to the size of the values. */
final class Pager {
    private static final int FIRST_KEYS = 16;
    private static final int MAX_KEYS = 1024;
    private static final int GROWTH = 4;

    private final ShardKeys shard;
    private final byte[] end;
    private final long pageBytes;
    private byte[] start;
    private int count = FIRST_KEYS;
    private boolean ended;

    Pager(ShardKeys shard, KeyBounds bounds, long pageBytes) {
        byte[] to = bounds.to();
        this.shard = shard;
        this.start = Fields.prefixed('[', bounds.from());
        this.end = to == null ? new byte[] {'+'} : Fields.prefixed('(', to);
        this.pageBytes = pageBytes;
    }

    /** The next page of each, in two round trips for each node. */
    static List<Page> next(Nodes nodes, List<Pager> pagers) throws IOException {
        List<List<byte[]>> keys = nodes.ask(pagers.stream().map(Pager::listing).toList()).stream()
                .map(listed -> Replies.list(listed).stream().map(Replies::bytes).toList())
                .toList();
        List<?> replies = nodes.ask(IntStream.range(0, pagers.size())
                .mapToObj(i -> Page.request(pagers.get(i).shard, keys.get(i)))
                .toList());
        var pages = new ArrayList<Page>();
        for (int i = 0; i < pagers.size(); i++) {
            pages.add(Page.of(keys.get(i), replies.get(i)));
            pagers.get(i).pass(pages.get(i));
        }
        return pages;
    }

    Page next(Nodes nodes) throws IOException {
        return next(nodes, List.of(this)).get(0);
    }

    boolean ended() {
        return ended;
    }

    private Command listing() {
        return Command.on(Protocol.Command.ZRANGE, shard.index)
                .add(start)
                .add(end)
                .add("BYLEX")
                .add("LIMIT")
                .add(0)
                .add(count);
    }

    private void pass(Page page) {
        ended = page.keys().size() < count;
        if (!ended) {
            start = Fields.prefixed('(', page.keys().get(count - 1));
            long fitting = Math.max(1, pageBytes * count / Math.max(1, page.bytes()));
            count = (int) Math.min(fitting, Math.min(MAX_KEYS, GROWTH * count));
        }
    }
}
