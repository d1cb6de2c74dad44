package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The blocks of one execution of a chunk, gathered for one shard until none is missing. */
final class Assembly {
    final SourcePartition partition;
    final long from;
    final Position to;
    final int patienceMillis;
    final List<String> skips;
    final long arrivedAt;
    final List<Receipt> receipts = new ArrayList<>();
    private final SortedMap<Integer, Block> blocks = new TreeMap<>();

    Assembly(Block any, long arrivedAt) {
        this.partition = any.partition();
        this.from = any.from().offset();
        this.to = any.to();
        this.patienceMillis = any.patienceMillis();
        this.skips = any.skips();
        this.arrivedAt = arrivedAt;
    }

    void add(Block block, Receipt receipt) {
        blocks.put(block.index(), block);
        receipts.add(receipt);
    }

    boolean isWhole() {
        Block highest = requireNonNull(blocks.get(blocks.lastKey()));
        return highest.last() && blocks.size() == highest.index() + 1;
    }

    Collection<Block> blocks() {
        return blocks.values();
    }
}
