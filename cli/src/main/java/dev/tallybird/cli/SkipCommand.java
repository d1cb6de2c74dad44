package dev.tallybird.cli;

import dev.tallybird.job.Deployer;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.producer.Tail;
import java.util.List;

/** Lists a job's halted partitions, or lets some go on. It needs only the job's outputs. */
final class SkipCommand implements Command {
    @Override
    public String name() {
        return "skip";
    }

    @Override
    public String synopsis() {
        return "[ID...]";
    }

    @Override
    public String summary() {
        return "let Storm go on without the bad record that a halt's ID names; with no ID, list the halts";
    }

    @Override
    public List<JobOption> options() {
        return List.of();
    }

    @Override
    public boolean takesOperands() {
        return true;
    }

    @Override
    public int execute(Invocation invocation) {
        JobDefinition<?, ?> definition = invocation.withStandInInput().define();
        Tail graph = definition.graph().get();
        Deployer storm = Clusters.deployer(invocation);
        Terminal terminal = invocation.terminal();
        EngineRun.logged(invocation, Clusters.STORM, () -> {
            if (invocation.operands().isEmpty()) {
                storm.halts(graph, definition.options())
                        .forEach((id, reason) -> terminal.printRow(List.of(id, reason)));
            }
            for (String id : invocation.operands()) {
                terminal.report("skipped " + storm.skip(graph, definition.options(), id));
            }
        });
        return 0;
    }
}
