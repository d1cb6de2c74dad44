package dev.tallybird.cli;

import dev.tallybird.job.Deployer;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.producer.Tail;
import dev.tallybird.time.DateRange;
import java.util.List;

/** Ends a topology on a cluster. */
final class StopCommand implements Command {
    @Override
    public String name() {
        return "stop";
    }

    @Override
    public String synopsis() {
        return "--nimbus HOST[:PORT] [--topology NAME] [--now]";
    }

    @Override
    public String summary() {
        return "commit all input so far, and end a job on a Storm cluster";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Clusters.NIMBUS, Clusters.TOPOLOGY, CommandLine.NOW);
    }

    @Override
    public int execute(Invocation invocation) {
        Deployer.Site site = Clusters.site(invocation);
        JobDefinition<?, ?> definition = invocation.withStandInInput().define();
        Tail graph = definition.graph().get();
        boolean drains = !invocation.line().has(CommandLine.NOW);
        EngineRun.logged(
                invocation,
                Clusters.STORM,
                () -> Clusters.deployer(invocation)
                        .stop(
                                graph,
                                definition.options(),
                                invocation.request(DateRange.ALL),
                                site,
                                drains,
                                invocation.terminal()::report));
        return 0;
    }
}
