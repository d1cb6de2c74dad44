package dev.tallybird.cli;

import dev.tallybird.internal.scratch.ScratchDirectory;
import dev.tallybird.job.Deployer;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.PlatformProvider;
import dev.tallybird.job.UsageException;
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
import java.util.function.Supplier;

/** Runs a job on one platform. */
final class RunCommand implements Command {
    /** The first files that each layer writes in a text sink. */
    private static final List<String> TRAP_FILES = List.of("live.txt", "run-000001/part-00000.txt");

    @Override
    public String name() {
        return "run";
    }

    @Override
    public String synopsis() {
        return "--platform memory|batch|storm [--from T] [--to T] [--until-idle] [--nimbus HOST[:PORT]]";
    }

    @Override
    public String summary() {
        return "run a job in memory, on Hadoop or on Storm";
    }

    @Override
    public List<JobOption> options() {
        return List.of(
                Catalog.PLATFORM,
                Ranges.FROM,
                Ranges.TO,
                CommandLine.UNTIL_IDLE,
                Clusters.NIMBUS,
                Clusters.TOPOLOGY,
                Clusters.TOPOLOGY_JAR);
    }

    @Override
    public int execute(Invocation invocation) {
        String platform = invocation.arguments().require(Catalog.PLATFORM);
        JobDefinition<?, ?> definition = invocation.define();
        DateRange range = Ranges.of(invocation.arguments(), definition.zone());
        if (range.hasStart() || range.hasEnd()) {
            requireRangeApplies(platform, definition);
        }
        boolean submits = platform.equals(Clusters.STORM) && Clusters.isChosen(invocation);
        for (JobOption option : List.of(Clusters.NIMBUS, Clusters.TOPOLOGY, Clusters.TOPOLOGY_JAR)) {
            if (!submits && invocation.line().has(option)) {
                throw new UsageException(
                        option.name() + " applies only to --platform storm with " + Clusters.NIMBUS.synopsis());
            }
        }
        requireOutputsOutsideInputs(invocation, platform);
        Tail graph = definition.graph().get();
        Settings.requireKnownNodes(invocation.settings(), graph);
        if (platform.equals(Catalog.MEMORY)) {
            MemoryRun.print(definition, graph, range, invocation.terminal());
        } else if (submits) {
            submit(invocation, definition, graph, invocation.request(range));
        } else {
            PlatformProvider provider = invocation.catalog().platform(platform);
            EngineRun.logged(invocation, platform, () -> {
                requireOneSchema(definition.store());
                provider.run(graph, definition.options(), invocation.request(range), invocation.terminal()::report);
            });
        }
        return 0;
    }

    private static void requireRangeApplies(String platform, JobDefinition<?, ?> definition) {
        if (platform.equals(Clusters.STORM)) {
            throw new UsageException("--from and --to do not apply to storm, which resumes where it stopped");
        }
        if (definition.store().schema().batcher().id().equals(Batcher.single().id())) {
            throw new UsageException("--from and --to do not apply, since this job's events have no time");
        }
    }

    /** With {@code --input .} or {@code '*'}, a job would count its own stores, logs and trapped records. */
    private static void requireOutputsOutsideInputs(Invocation invocation, String platform) {
        JobArguments arguments = invocation.arguments();
        Path log = EngineRun.logFile(invocation, platform);
        requireOutsideInputs(invocation, platform, JobOption.DATA, arguments.data(), List.of(log));
        Optional<String> trap = arguments.find(JobOption.TRAP);
        if (trap.isPresent()) {
            Path directory = Path.of(trap.get());
            requireOutsideInputs(
                    invocation,
                    platform,
                    JobOption.TRAP,
                    directory,
                    TRAP_FILES.stream().map(directory::resolve).toList());
        }
    }

    private static void requireOutsideInputs(
            Invocation invocation, String platform, JobOption output, Path directory, List<Path> files) {
        if (platform.equals(Catalog.MEMORY) && !Files.exists(directory)) {
            return;
        }
        for (JobOption option : invocation.job().inputs()) {
            Optional<String> input = invocation.arguments().find(option);
            for (Path file : files) {
                if (input.isPresent() && InputOverlap.covers(input.get(), file)) {
                    throw new UsageException("the " + output.name().substring(2) + " directory "
                            + directory.toAbsolutePath().normalize() + " is inside the input " + input.get()
                            + "; put it elsewhere with " + output.name());
                }
            }
        }
    }

    private static void submit(
            Invocation invocation, JobDefinition<?, ?> definition, Tail graph, PlatformProvider.Request request) {
        Deployer.Site site = Clusters.site(invocation);
        EngineRun.logged(invocation, Clusters.STORM, () -> {
            requireOneSchema(definition.store());
            try (ScratchDirectory scratch = ScratchDirectory.create()) {
                Supplier<Path> jar = () -> Clusters.givenJar(invocation).orElseGet(() -> {
                    Path made = scratch.path().resolve("topology.jar");
                    TopologyJar.write(invocation, made);
                    return made;
                });
                Clusters.deployer(invocation)
                        .submit(graph, definition.options(), request, site, jar, invocation.terminal()::report);
            }
        });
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
