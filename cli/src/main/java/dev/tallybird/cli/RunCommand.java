package dev.tallybird.cli;

import dev.tallybird.TallybirdException;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.PlatformProvider;
import dev.tallybird.job.UsageException;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Tail;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.store.OnlineReader;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs a job on one platform. */
final class RunCommand implements Command {
    @Override
    public String name() {
        return "run";
    }

    @Override
    public String synopsis() {
        return "--platform memory|batch|storm [--from T] [--to T] [--until-idle]";
    }

    @Override
    public String summary() {
        return "run a job in memory, on Hadoop or on Storm";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Catalog.PLATFORM, Ranges.FROM, Ranges.TO, CommandLine.UNTIL_IDLE);
    }

    @Override
    public int execute(Invocation invocation) {
        String platform = invocation.arguments().require(Catalog.PLATFORM);
        DateRange range = Ranges.of(invocation.arguments());
        JobDefinition<?, ?> definition = invocation.define();
        if (range.hasStart() || range.hasEnd()) {
            requireRangeApplies(platform, definition);
        }
        if (!platform.equals(Catalog.MEMORY)
                || Files.exists(invocation.arguments().data())) {
            requireDataOutsideInput(invocation.arguments());
        }
        Tail graph = definition.graph().get();
        Settings.requireKnownNodes(invocation.settings(), graph);
        if (platform.equals(Catalog.MEMORY)) {
            runInMemory(definition, graph, range, invocation.terminal());
        } else {
            var request = new PlatformProvider.Request(range, invocation.line().has(CommandLine.UNTIL_IDLE));
            runOn(invocation.catalog().platform(platform), invocation, definition, graph, request);
        }
        return 0;
    }

    private static void requireRangeApplies(String platform, JobDefinition<?, ?> definition) {
        if (platform.equals("storm")) {
            throw new UsageException("--from and --to do not apply to storm, which resumes where it stopped");
        }
        if (definition.store().schema().batcher().id().equals(Batcher.single().id())) {
            throw new UsageException("--from and --to do not apply, since this job's events have no time");
        }
    }

    /** With {@code --input .} and the default {@code --data}, a job would count its own stores and logs. */
    private static void requireDataOutsideInput(JobArguments arguments) {
        Path data = arguments.data().toAbsolutePath().normalize();
        Optional<String> input = arguments.find(JobOption.INPUT);
        if (input.isPresent()
                && data.startsWith(Path.of(input.get()).toAbsolutePath().normalize())) {
            throw new UsageException(
                    "the data directory " + data + " is inside the input; put it elsewhere with --data");
        }
    }

    private static <K, V> void runInMemory(
            JobDefinition<K, V> definition, Tail graph, DateRange range, Terminal terminal) {
        MemoryPlatform.create(definition.options())
                .plan(graph)
                .run(range)
                .totals(definition.store())
                .forEach((key, total) -> terminal.printRow(definition.rows().fields(key, total)));
    }

    private static void runOn(
            PlatformProvider platform,
            Invocation invocation,
            JobDefinition<?, ?> definition,
            Tail graph,
            PlatformProvider.Request request) {
        Path logs = invocation.arguments().data().resolve("logs");
        EngineLog log = EngineLog.open(logs, invocation.job().name() + "-" + platform.name());
        StopSignals.interrupt(Thread.currentThread(), invocation.terminal());
        try {
            requireOneSchema(definition.store());
            platform.run(graph, definition.options(), request, invocation.terminal()::report);
        } catch (UsageException e) {
            throw e;
        } catch (IOException | RuntimeException | Error e) {
            throw new TallybirdException(log.record(e), e);
        }
    }

    /** A platform checks the layer that it writes. If the other held another schema, the store would be left unreadable. */
    private static void requireOneSchema(Store<?, ?> store) throws IOException {
        if (store.offlineLayer().isPresent()) {
            try (OfflineReader reader = store.offlineLayer().get().openReader(store.schema());
                    OfflineReader.Version unused = reader.newest().orElse(null)) {
                // Opening a version compares its schema.
            }
        }
        if (store.onlineLayer().isPresent()) {
            try (OnlineReader reader = store.onlineLayer().get().openReader(store.schema())) {
                reader.read(List.of()).close();
            }
        }
    }
}
