package dev.tallybird.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Position;
import dev.tallybird.store.Store;
import dev.tallybird.store.StoreClient;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.Batcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each commit adds one to every key, so a right read finds them all equal, and equal to the position. */
class OtherProcessTest {
    private static final StoreSchema<String, Long> SCHEMA =
            StoreSchema.of("counts", Codecs.string(), Monoids.longSum(), Batcher.hours(1));
    private static final SourcePartition PARTITION = new SourcePartition("events", "only");
    private static final int KEYS = 500;

    @TempDir
    Path directory;

    @TempDir
    Path childTemp;

    @Test
    void aReaderFollowsAWriterThatFlushesMergesAndIsKilled() throws Exception {
        RocksDbStore store = RocksDbStore.at(directory).withShards(1);
        try (StoreClient<String, Long> client = Store.online(SCHEMA, store).openClient()) {
            long seen = 0;
            for (int life = 0; life < 3; life++) {
                Process writer = start("write");
                try (BufferedReader commits = writer.inputReader(UTF_8)) {
                    // Far more than a write buffer, so logs are flushed and deleted under the reader.
                    for (int step = 0; step < 40; step++) {
                        long committed = Long.parseLong(commits.readLine());
                        writer.getOutputStream().write(0);
                        writer.getOutputStream().flush();
                        long total = step % 4 == 0 ? scan(client) : find(client);
                        assertThat(total).isGreaterThanOrEqualTo(Math.max(seen, committed));
                        seen = total;
                    }
                    assertThatThrownBy(() -> store.target(SCHEMA).open())
                            .isInstanceOf(TallybirdException.class)
                            .hasMessageContaining("another process is writing");
                } finally {
                    writer.destroyForcibly().waitFor();
                }
                long afterKill = scan(client);
                try (Ledger ledger = store.target(SCHEMA).open()) {
                    assertThat(ledger.checkpoint(0).applied().get(PARTITION).offset())
                            .isEqualTo(afterKill);
                    assertThat(scan(client)).isEqualTo(afterKill);
                }
                assertThat(childTemp).isEmptyDirectory();
            }
        }
    }

    @Test
    void readingAMissingStoreCreatesNothingAndLoadsNothing() throws Exception {
        Files.delete(directory);
        Files.delete(childTemp); // The native library could not be extracted.
        Process reader = start("read");
        try (BufferedReader output = reader.inputReader(UTF_8)) {
            assertThat(output.readLine()).isEqualTo("0");
        }
        assertThat(reader.waitFor()).isZero();
        assertThat(directory).doesNotExist();
    }

    public static void main(String[] arguments) throws IOException {
        RocksDbStore store = RocksDbStore.at(arguments[1]).withShards(1);
        if (arguments[0].equals("read")) {
            try (StoreClient<String, Long> client = Store.online(SCHEMA, store).openClient()) {
                System.out.println(client.get(key(0)).orElse(0L));
            }
            return;
        }
        byte[] ones = ones();
        try (Ledger ledger = store.target(SCHEMA).open()) {
            long count = ledger.checkpoint(0)
                    .applied()
                    .getOrDefault(PARTITION, Position.START)
                    .offset();
            do {
                for (int i = 0; i < 12; i++) {
                    var advanced = Map.of(PARTITION, new Position(++count, ""));
                    ledger.commit(0, ledger.token(0), advanced, new BlockCursor(ones))
                            .orElseThrow();
                }
                System.out.println(count);
            } while (System.in.read() >= 0);
        }
    }

    private Process start(String role) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + childTemp,
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcessTest.class.getName(),
                        role,
                        directory.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static long scan(StoreClient<String, Long> client) {
        var totals = new ArrayList<Long>();
        client.forEach(reading -> totals.add(reading.total().orElseThrow()));
        assertThat(totals).hasSize(KEYS).containsOnly(totals.get(0));
        return totals.get(0);
    }

    private static long find(StoreClient<String, Long> client) {
        var readings = client.readAll(List.of(key(0), key(KEYS - 1)));
        assertThat(readings.get(0).total()).isEqualTo(readings.get(1).total());
        return readings.get(0).total().orElseThrow();
    }

    private static String key(int number) {
        return (1000 + number) + "-".repeat(400);
    }

    private static byte[] ones() {
        var block = new ByteWriter();
        byte[] one = SCHEMA.semigroup().codec().encode(1L);
        for (int number = 0; number < KEYS; number++) {
            byte[] key = Codecs.string().encode(key(number));
            block.writeLong(key.length);
            block.writeBytes(key);
            block.writeLong(0);
            block.writeLong(one.length);
            block.writeBytes(one);
        }
        return block.toByteArray();
    }
}
