package dev.tallybird.cluster;

import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.RowFormat;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import dev.tallybird.redis.RedisStore;
import dev.tallybird.store.Store;
import dev.tallybird.storm.StormPlatform;
import java.util.List;
import java.util.Map;

/** The chain of two sums in Redis, as a job for the launcher and as a program for {@code storm jar}. */
public final class PurchaseJob implements Job {
    static final String NAME = "purchases";

    /** Two workers, and a short wait for the chunks that die with one. */
    static final Options OPTIONS = Options.none().transformConfig(settings -> {
        settings.put("topology.workers", 2);
        settings.put("topology.message.timeout.secs", 10);
        return settings;
    });

    private static final JobOption BROKERS = new JobOption("--brokers", "HOST:PORT", "where the topic is");
    private static final JobOption REDIS = new JobOption("--redis", "URI", "where the sums are");

    /** Takes the brokers and the URI of Redis. */
    public static void main(String[] arguments) {
        StormPlatform.remote(Map.of(), OPTIONS)
                .plan(graph(arguments[0], arguments[1]))
                .submit(NAME);
    }

    static Tail graph(String brokers, String redis) {
        return PurchaseGraphs.chain(PurchaseGraphs.purchases(brokers), name -> store(redis, name));
    }

    static Store<String, Long> store(String redis, String name) {
        return PurchaseGraphs.store(name, RedisStore.at(redis).named(name));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String summary() {
        return "sum each user's spend, and each region's squares of it";
    }

    @Override
    public List<JobOption> options() {
        return List.of(BROKERS, REDIS);
    }

    @Override
    public JobDefinition<String, Long> define(JobArguments arguments) {
        String redis = arguments.require(REDIS);
        return JobDefinition.of(
                        () -> graph(arguments.require(BROKERS), redis), store(redis, "spend"), RowFormat.textKeys())
                .withOptions(OPTIONS);
    }
}
