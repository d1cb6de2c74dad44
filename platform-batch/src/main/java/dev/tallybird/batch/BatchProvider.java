package dev.tallybird.batch;

import dev.tallybird.explain.Explanation;
import dev.tallybird.job.PlatformProvider;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import java.util.function.Consumer;

/** Offers the local batch platform to the launcher. */
public final class BatchProvider implements PlatformProvider {
    @Override
    public String name() {
        return "batch";
    }

    @Override
    public Explanation explain(Tail job, Options options) {
        return BatchPlatform.local(options).plan(job).explain();
    }

    @Override
    public void run(Tail job, Options options, Request request, Consumer<String> report) {
        BatchPlatform.local(options).plan(job).run(request.range()).summary().forEach(report);
    }
}
