package dev.tallybird.storm.internal.protocol;

import dev.tallybird.internal.count.CounterSheet;
import dev.tallybird.internal.fusion.FusedChain;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Runs the operators that follow a source, and counts what they take. */
final class SourceStage implements ChunkMapper.Work {
    private final JobSpec.FromSource source;
    private final List<Step> steps;
    private final Log<?> log;
    private final List<BatchFrontier> frontiers = new ArrayList<>();
    private final TaskServices services = new TaskServices();
    private final Outlets outlets;
    private final FusedChain chain;

    SourceStage(JobSpec spec, JobSpec.FromSource source, JobSpec.Stage stage, List<BlockRouter> routers)
            throws IOException {
        this.source = source;
        this.steps = stage.steps();
        this.log = source.log();
        for (JobSpec.Feed feed : stage.feeds()) {
            frontiers.add(new BatchFrontier(
                    spec.destinations().get(feed.destination()).store()));
        }
        this.outlets = new Outlets(spec, stage, false, feed -> routers.get(feed)::add);
        this.chain = new FusedChain(stage.steps(), outlets.byStep, services, true);
    }

    @Override
    public List<Counts> run(Chunk chunk, List<String> skips, long now) throws IOException {
        if (skips.isEmpty()) {
            services.catchUp();
            return run(chunk, chain, () -> {}, now);
        }
        var skipping = new Skipping(skips, steps, outlets.byStep);
        var ownServices = new TaskServices();
        try (var lenient = new FusedChain(skipping.steps, skipping.outlets, ownServices, true)) {
            ownServices.catchUp();
            return run(chunk, lenient, skipping::conclude, now);
        }
    }

    private List<Counts> run(Chunk chunk, FusedChain operators, Runnable conclusion, long now) throws IOException {
        var counter = new EventCounter(frontiers.size());
        for (int i = 0; i < frontiers.size(); i++) {
            counter.coveredTo[i] = frontiers.get(i).coveredTo(now);
        }
        var sheet = new CounterSheet();
        try (CounterSheet.Use unused = sheet.use();
                Events<?> events = log.decode(chunk)) {
            operators.after(source.read().id()).run(events, counter, true);
            conclusion.run();
            outlets.flush();
        } catch (IOException | RuntimeException e) {
            operators.discard();
            throw e;
        }
        // One shard of one destination takes each event once, so the user's counters go there alone.
        return IntStream.range(0, frontiers.size())
                .mapToObj(
                        feed -> new Counts(counter.events, counter.late[feed], 0, feed == 0 ? sheet.take() : Map.of()))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (chain) {
            for (BatchFrontier frontier : frontiers) {
                frontier.close();
            }
        }
    }

    private static final class EventCounter implements LongPredicate {
        final long[] coveredTo;
        final long[] late;
        long events;

        EventCounter(int feeds) {
            coveredTo = new long[feeds];
            late = new long[feeds];
        }

        @Override
        public boolean test(long time) {
            events++;
            for (int i = 0; i < late.length; i++) {
                if (time < coveredTo[i]) {
                    late[i]++;
                }
            }
            return true;
        }
    }
}
