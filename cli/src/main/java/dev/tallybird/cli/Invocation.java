package dev.tallybird.cli;

import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.PlatformProvider;
import dev.tallybird.option.Options;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** All that a command works with. */
record Invocation(Job job, CommandLine line, List<String> operands, Catalog catalog, Terminal terminal) {
    /** What every command takes for every job, so that one set of options serves a run and its reads. */
    static final List<JobOption> COMMON_OPTIONS =
            List.of(JobOption.INPUT, JobOption.DATA, CommandLine.SET, CommandLine.CONF, Catalog.JAR);

    JobArguments arguments() {
        return line.values();
    }

    /** The job, with {@code --set} and {@code --conf} laid over its own options. */
    JobDefinition<?, ?> define() {
        JobDefinition<?, ?> definition = job.define(arguments());
        return definition.withOptions(definition.options().and(settings()).and(engineSettings()));
    }

    /** A plan does not depend on what the input holds, so one can be shown without {@code --input}. */
    Invocation withStandInInput() {
        var options = new ArrayList<>(line.options());
        for (JobOption input : job.inputs()) {
            if (!line.has(input)) {
                options.add(new CommandLine.Given(
                        input.name(), input.name().substring(2).toUpperCase(Locale.ROOT)));
            }
        }
        return new Invocation(job, new CommandLine(line.words(), options), operands, catalog, terminal);
    }

    PlatformProvider.Request request(DateRange range) {
        return new PlatformProvider.Request(
                range,
                line.has(CommandLine.UNTIL_IDLE),
                job.name(),
                "tallybird skip " + line.words().get(1));
    }

    Options engineSettings() {
        return EngineSettings.parse(line.valuesOf(CommandLine.CONF.name()));
    }

    Options settings() {
        return Settings.parse(line.valuesOf(CommandLine.SET.name()));
    }
}
