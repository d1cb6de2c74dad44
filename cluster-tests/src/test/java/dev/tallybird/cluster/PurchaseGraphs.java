package dev.tallybird.cluster;

import dev.tallybird.Change;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.kafka.KafkaSink;
import dev.tallybird.kafka.KafkaSource;
import dev.tallybird.kafka.KafkaTopic;
import dev.tallybird.kafka.TopicFormat;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Summed;
import dev.tallybird.producer.Tail;
import dev.tallybird.services.Services;
import dev.tallybird.store.OnlineStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The jobs. Each total has one right value however changes are folded, and a single wrong {@code previous} or answer shows in it. */
final class PurchaseGraphs {
    static final String PURCHASES = "purchases";
    static final String RECEIPTS = "receipts";

    private PurchaseGraphs() {}

    static Store<String, Long> store(String name, OnlineStore layer) {
        return Store.online(StoreSchema.of(name, Codecs.string(), Monoids.longSum(), Batcher.minutes(5)), layer);
    }

    static Producer<Purchase> purchases(String brokers) {
        return Producer.source(
                        KafkaSource.of(KafkaTopic.at(brokers, PURCHASES), TopicFormat.values(StringDeserializer::new)))
                .map(Purchase::parse);
    }

    /** Sums each user's spend, and from its changes each region's sum of squared spends. */
    static Summed<String, Long> chain(Producer<Purchase> purchases, Function<String, Store<String, Long>> stores) {
        return purchases
                .sumByKey(
                        stores.apply("spend"),
                        (purchase, out) -> out.emit("user " + purchase.user(), purchase.amount()))
                .sumByKey(stores.apply("squares"), (spend, out) -> {
                    long before = before(spend.value());
                    long after = before + spend.value().delta();
                    out.emit(region(spend.key()), after * after - before * before);
                });
    }

    /** The chain with a third sum, a loop that feeds a sink, and a join whose answers decide the key. */
    static Tail everything(String brokers, Function<String, Store<String, Long>> stores) {
        Producer<Purchase> purchases = purchases(brokers);
        Tail thousands = chain(purchases, stores).sumByKey(stores.apply("thousands"), (squares, out) -> {
            long before = before(squares.value());
            out.emit("all", (before + squares.value().delta()) / 1000 - before / 1000);
        });

        // Each purchase draws its user's next ticket.
        var drawn = purchases
                .mapToPair(purchase -> Pair.of("user " + purchase.user(), purchase.id()))
                .leftJoin(Services.store(stores.apply("tickets")));
        Tail tickets = drawn.mapValues(unused -> 1L).sumByKey(stores.apply("tickets"));
        Tail receipts = drawn.map(draw ->
                        draw.value().value() + " " + draw.value().match().orElse(0L))
                .write(KafkaSink.ofValues(KafkaTopic.at(brokers, RECEIPTS), "chaos", StringSerializer::new));

        // A replay gets other answers, and so would send a purchase to another shard.
        Tail sides = purchases
                .map(purchase -> region("user " + purchase.user()))
                .lookup(Services.<String, Integer>multiGet("dice", Codecs.string(), () -> PurchaseGraphs::roll))
                .sumByKey(
                        stores.apply("sides"),
                        (roll, out) -> out.emit(roll.key() + "/" + roll.value().orElseThrow(), 1L));

        return Tail.all(thousands, tickets, receipts, sides);
    }

    private static Map<String, Integer> roll(List<String> keys) {
        return keys.stream()
                .collect(Collectors.toMap(
                        key -> key, key -> ThreadLocalRandom.current().nextInt(6)));
    }

    private static long before(Change<Long> change) {
        return change.previous().orElse(0L);
    }

    private static String region(String user) {
        return "region " + user.charAt(user.length() - 1);
    }
}
