package dev.tallybird.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.cell.WrittenCell;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Position;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Prints the figures in docs/postgresql.md, from a server with default settings. It runs only when it is named. */
class StoreBenchmark {
    private static final StoreSchema<String, Long> COUNTS =
            StoreSchema.of("counts", Codecs.string(), Monoids.longSum(), Batcher.hours(1));
    private static final int SHARDS = 16;
    private static final int KEYS = 480_000;

    @Test
    void measure() throws IOException {
        try (PostgresServer server = PostgresServer.start();
                Ledger ledger = server.store().target(COUNTS).open();
                StoreClient<String, Long> client =
                        Store.online(COUNTS, server.store()).openClient()) {
            // Each commit's keys are spread over the whole table.
            commit("new cells, 10,000 a commit", ledger, 3, 3);
            commit("existing cells, 10,000 a commit", ledger, 3, 3);
            commit("existing cells, 100 a commit", ledger, 300, 100);

            read("get", client, 1, 20_000);
            read("readAll of 100", client, 100, 1_000);

            var total = new AtomicLong();
            long start = System.nanoTime();
            client.forEach(reading -> total.addAndGet(reading.total().orElseThrow()));
            System.out.printf("scan: %,.0f keys/s%n", KEYS * 1e9 / (System.nanoTime() - start));
            assertThat(total).hasValue(2 * KEYS + KEYS / 3);
        }
    }

    /** Adds 1 to some rounds of keys, each of which is every {@code stride}th key. */
    private static void commit(String label, Ledger ledger, int stride, int rounds) throws IOException {
        var blocks = new ArrayList<ByteWriter>();
        var cell = new WrittenCell();
        for (int round = 0; round < rounds; round++) {
            List<ByteWriter> byShard =
                    Stream.generate(ByteWriter::new).limit(SHARDS).toList();
            for (int key = round; key < KEYS; key += stride) {
                cell.begin();
                COUNTS.keyCodec().write(key(key), cell.key);
                COUNTS.semigroup().codec().write(1L, cell.value);
                cell.finish(0).appendTo(byShard.get(KeyRouting.placeOf(cell.key.toByteArray(), SHARDS)));
            }
            blocks.addAll(byShard);
        }
        var tokens = new long[SHARDS];
        for (int shard = 0; shard < SHARDS; shard++) {
            tokens[shard] = ledger.token(shard);
        }
        long start = System.nanoTime();
        for (int i = 0; i < blocks.size(); i++) {
            int shard = i % SHARDS;
            var position = Map.of(new SourcePartition("source", "partition"), new Position(i, ""));
            tokens[shard] = ledger.commit(
                            shard,
                            tokens[shard],
                            position,
                            new BlockCursor(blocks.get(i).toByteArray()))
                    .orElseThrow();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                "%s: %,.0f cells/s, %.1f ms a commit%n",
                label, 1.0 * KEYS * rounds / stride / seconds, 1e3 * seconds / blocks.size());
    }

    private static void read(String label, StoreClient<String, Long> client, int keysPerRead, int reads) {
        var random = new SplittableRandom(1);
        var nanos = new long[reads];
        // The first half warms up, and is overwritten.
        for (int i = 0; i < 2 * reads; i++) {
            List<String> keys = IntStream.range(0, keysPerRead)
                    .mapToObj(unused -> key(random.nextInt(KEYS)))
                    .toList();
            long start = System.nanoTime();
            long total = client.readAll(keys).get(0).total().orElseThrow();
            nanos[i % reads] = System.nanoTime() - start;
            assertThat(total).isBetween(2L, 3L);
        }
        Arrays.sort(nanos);
        System.out.printf(
                "%s: median %d us, 99th percentile %d us%n",
                label, nanos[reads / 2] / 1000, nanos[reads * 99 / 100] / 1000);
    }

    private static String key(int number) {
        return "key " + (1_000_000 + number);
    }
}
