package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.builder.AbstractJob;
import dev.tallybird.builder.CompletedBuilder;
import dev.tallybird.builder.Environment;
import dev.tallybird.builder.KeyedBuilder;
import dev.tallybird.builder.SourceBuilder;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TimedFiles;
import dev.tallybird.job.RowFormat;
import dev.tallybird.services.Services;
import dev.tallybird.source.Source;
import dev.tallybird.store.HybridStore;
import dev.tallybird.time.Batcher;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One job counts visits. Another, run as a process of its own, joins orders to those counts. */
class TwoJobsTest {
    private static final long HOUR = 3_600_000;
    private static final List<Event> VISITS = events(1);
    private static final List<Event> ORDERS = events(2);

    @TempDir
    Path directory;

    @Test
    void batchSeesTheVisitsBeforeEachOrderAndStormSeesThemAll() throws Exception {
        run(Visits.class, "batch --to 1970-01-01T02:00:00Z");
        run(Orders.class, "batch --to 1970-01-01T05:00:00Z");
        assertThat(dump()).as("later orders wait for the first job").isEqualTo(plainLoop(2 * HOUR, 2 * HOUR));

        run(Visits.class, "batch --to 1970-01-01T06:00:00Z");
        run(Orders.class, "batch --to 1970-01-01T04:00:00Z");
        assertThat(dump()).isEqualTo(plainLoop(4 * HOUR, 4 * HOUR));

        run(Orders.class, "storm --until-idle");
        assertThat(dump()).isEqualTo(plainLoop(4 * HOUR, 6 * HOUR));

        run(Orders.class, "batch --to 1970-01-01T06:00:00Z");
        assertThat(dump()).isEqualTo(plainLoop(6 * HOUR, 6 * HOUR));
    }

    private void run(Class<?> job, String platform) throws Exception {
        new Launcher(directory)
                .run("run " + job.getName() + " --platform " + platform)
                .rows();
    }

    private Set<String> dump() throws Exception {
        return Set.copyOf(
                new Launcher(directory).run("dump " + Orders.class.getName()).rows());
    }

    private static Set<String> plainLoop(long batchEnd, long end) {
        var totals = new HashMap<String, Long>();
        for (Event order : ORDERS) {
            if (order.time() < end) {
                long seen = VISITS.stream()
                        .filter(visit -> visit.user().equals(order.user()))
                        .filter(visit -> order.time() >= batchEnd || visit.time() < order.time())
                        .count();
                totals.merge(order.user(), seen, Long::sum);
            }
        }
        return totals.entrySet().stream()
                .map(total -> total.getKey() + "\t" + total.getValue())
                .collect(Collectors.toSet());
    }

    private static List<Event> events(long seed) {
        var random = new SplittableRandom(seed);
        return Stream.generate(() -> new Event(random.nextInt(36) * HOUR / 6, "user" + random.nextInt(400)))
                .limit(2000)
                .toList();
    }

    private static HybridStore<String, Long> store(Environment environment, String name) {
        return EmbeddedStores.at(
                environment.data().resolve(name),
                StoreSchema.of(name, Codecs.string(), Monoids.longSum(), Batcher.hours(1)));
    }

    private static TimedFiles<Pair<String, Long>> deltas(Environment environment) {
        StoreSchema<String, Long> schema = store(environment, "visits").schema();
        return TimedFiles.at(environment.data().resolve("deltas"), schema.batcher(), Services.deltaCodec(schema));
    }

    private static KeyedBuilder<String, Long> ones(List<Event> events) {
        return SourceBuilder.from(Source.of(events, Event::time)).mapToPair(event -> Pair.of(event.user(), 1L));
    }

    private record Event(long time, String user) {}

    public static final class Visits extends AbstractJob<String, Long> {
        @Override
        protected CompletedBuilder<String, Long> build(Environment environment) {
            return ones(VISITS).write(deltas(environment)).groupAndSumTo(store(environment, "visits"));
        }

        @Override
        protected RowFormat<String, Long> rows() {
            return RowFormat.textKeys();
        }
    }

    public static final class Orders extends AbstractJob<String, Long> {
        @Override
        protected CompletedBuilder<String, Long> build(Environment environment) {
            return ones(ORDERS)
                    .leftJoin(Services.batchedDelta(store(environment, "visits"), deltas(environment)))
                    .mapValues(order -> order.match().orElse(0L))
                    .groupAndSumTo(store(environment, "orders"));
        }

        @Override
        protected RowFormat<String, Long> rows() {
            return RowFormat.textKeys();
        }
    }
}
