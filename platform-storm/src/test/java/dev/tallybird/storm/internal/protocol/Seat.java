package dev.tallybird.storm.internal.protocol;

import dev.tallybird.internal.table.TableLimits;
import dev.tallybird.storm.internal.protocol.Chaos.Fault;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** One shard, with its summer and perhaps a predecessor that does not know it was replaced. */
final class Seat implements ShardSummer.Listener {
    private final Chaos chaos;
    private final ShardCaches caches;
    private final Poster halts;
    final MemoryTarget target;
    final int shard;
    final List<Summer> summers = new ArrayList<>();
    final Map<SourcePartition, Long> everCommitted = new HashMap<>();

    Seat(Chaos chaos, ShardCaches caches, MemoryTarget target, int shard, Poster halts) {
        this.chaos = chaos;
        this.caches = caches;
        this.halts = halts;
        this.target = target;
        this.shard = shard;
        replaceSummer();
    }

    Summer current() {
        return summers.get(0);
    }

    void replaceSummer() {
        SplittableRandom random = chaos.random;
        ShardCache cache = caches.newCache(new TableLimits(random.nextInt(1, 8), 1 << random.nextInt(6, 18)));
        summers.add(0, new Summer(new ShardSummer(shard, target, cache, this)));
        summers.subList(Math.min(summers.size(), random.nextInt(1, 3)), summers.size())
                .clear();
    }

    void deliver(Block block, Receipt receipt) {
        Summer to = summers.size() > 1 && chaos.strikes(Fault.ZOMBIE_DELIVERY) ? summers.get(1) : current();
        to.unanswered++;
        Receipt checked = new Receipt() {
            private boolean answered;

            @Override
            public void ack() {
                if (everCommitted.getOrDefault(block.partition(), 0L)
                        < block.to().offset()) {
                    throw new AssertionError("acknowledged before it was committed: " + block);
                }
                answer(receipt::ack);
            }

            @Override
            public void fail() {
                answer(receipt::fail);
            }

            private void answer(Runnable answer) {
                if (answered) {
                    throw new AssertionError("answered twice: " + block);
                }
                answered = true;
                to.unanswered--;
                answer.run();
            }
        };
        to.summer.receive(block, checked, chaos.now);
    }

    @Override
    public void committed(Counts counts) {}

    @Override
    public void badChunk(Halt halt) throws IOException {
        halts.post(halt);
    }

    @Override
    public void failed(Exception cause) {}

    interface Poster {
        void post(Halt halt) throws IOException;
    }

    static final class Summer {
        final ShardSummer summer;
        int unanswered;

        Summer(ShardSummer summer) {
            this.summer = summer;
        }
    }
}
