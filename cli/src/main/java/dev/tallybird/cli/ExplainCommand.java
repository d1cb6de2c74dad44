package dev.tallybird.cli;

import dev.tallybird.explain.Explanation;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Tail;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Prints a job's plan. */
final class ExplainCommand implements Command {
    private static final JobOption FORMAT =
            new JobOption("--format", "text|dot", "text (the default), or Graphviz's language");

    @Override
    public String name() {
        return "explain";
    }

    @Override
    public String synopsis() {
        return "--platform P [--format text|dot]";
    }

    @Override
    public String summary() {
        return "print how a platform would run a job, and run nothing";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Catalog.PLATFORM, FORMAT);
    }

    @Override
    public int execute(Invocation invocation) {
        String platform = invocation.arguments().require(Catalog.PLATFORM);
        Map<String, Function<Explanation, String>> formats =
                Map.of("text", Explanation::toText, "dot", Explanation::toDot);
        Function<Explanation, String> format =
                invocation.arguments().choose(FORMAT, formats).orElse(Explanation::toText);
        JobDefinition<?, ?> definition = invocation.withStandInInput().define();
        Tail graph = definition.graph().get();
        Settings.requireKnownNodes(invocation.settings(), graph);
        Explanation explanation = platform.equals(Catalog.MEMORY)
                ? MemoryPlatform.create(definition.options()).plan(graph).explain()
                : invocation.catalog().platform(platform).explain(graph, definition.options());
        invocation.terminal().print(format.apply(explanation));
        return 0;
    }
}
