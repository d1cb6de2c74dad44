package dev.tallybird.kafka;

import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.batch.BatchPlatform;
import dev.tallybird.batch.BatchResult;
import dev.tallybird.codec.Codecs;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import dev.tallybird.versioned.VersionedStore;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A job that counts equal values, in hourly batches. */
final class Counting {
    static final StoreSchema<String, Long> SCHEMA =
            StoreSchema.of("counts", Codecs.string(), Monoids.longSum(), Batcher.hours(1));

    private Counting() {}

    static HybridStore<String, Long> storeIn(Path directory) {
        return HybridStore.of(
                SCHEMA, VersionedStore.at(directory.resolve("offline")), RocksDbStore.at(directory.resolve("online")));
    }

    static Summed<String, Long> job(Source<String> source, Store<String, Long> store) {
        return Producer.source(source).sumByKey(store, (value, out) -> out.emit(value, 1L));
    }

    static BatchResult.OutputResult runBatch(Source<String> source, Store<String, Long> store, DateRange range) {
        return BatchPlatform.local()
                .plan(job(source, store))
                .run(range)
                .outputs()
                .get(0);
    }

    static Map<String, Long> totals(Store<String, Long> store) {
        var totals = new HashMap<String, Long>();
        try (var client = store.openClient()) {
            client.forEach(reading -> totals.put(reading.key(), reading.total().orElseThrow()));
        }
        return totals;
    }

    static Map<String, Long> plainCount(List<ProducerRecord<String, String>> records) {
        return records.stream().collect(Collectors.groupingBy(ProducerRecord::value, Collectors.counting()));
    }

    /** Records with a few values, spread over two partitions and over the given hours of the first day. */
    static List<ProducerRecord<String, String>> records(TestTopic topic, int count, int fromHour, int toHour) {
        var random = new SplittableRandom(count + fromHour);
        return random.longs(count, fromHour * TestTopic.HOUR, toHour * TestTopic.HOUR)
                .sorted()
                .mapToObj(time ->
                        topic.record(random.nextInt(2), TestTopic.DAY_ONE + time, null, "v" + random.nextInt(50)))
                .toList();
    }
}
