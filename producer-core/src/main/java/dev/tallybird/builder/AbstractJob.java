package dev.tallybird.builder;

import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.RowFormat;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import java.util.Map;
import java.util.function.Supplier;

/** A job in the builder style, which the launcher runs like any other. It needs a public constructor with no parameters. */
public abstract class AbstractJob<K, V> implements Job {
    /** Describes the job. Must not read or write anything. */
    protected abstract CompletedBuilder<K, V> build(Environment environment);

    /** How the store's keys are typed and its rows printed, such as {@link RowFormat#textKeys}. */
    protected abstract RowFormat<K, V> rows();

    /**
     * Changes the engine's own settings, as {@link Options#transformConfig} does. The map may be changed and returned. The
     * launcher's {@code --conf} is applied afterwards.
     */
    protected Map<String, Object> transformConfig(Environment environment, Map<String, Object> config) {
        return config;
    }

    /** The class's simple name, by default. */
    @Override
    public String name() {
        return getClass().getSimpleName();
    }

    @Override
    public String summary() {
        return "the job in " + getClass().getName();
    }

    @Override
    public final JobDefinition<K, V> define(JobArguments arguments) {
        var environment = new Environment(arguments);
        CompletedBuilder<K, V> builder = build(environment);
        BuiltJob job = builder.build();
        Supplier<Tail> graph = () -> {
            environment.requireInputs();
            return job.tail();
        };
        return JobDefinition.of(graph, builder.store(), rows())
                .withOptions(job.options().transformConfig(config -> transformConfig(environment, config)));
    }
}
