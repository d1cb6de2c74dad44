package dev.tallybird.internal.plan;

import dev.tallybird.internal.text.Spelling;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import java.util.List;
import java.util.Set;

/** Checks that options are set only for names that a job has. */
public final class NodeNames {
    private NodeNames() {}

    /** A complaint for each setting whose name no node has. */
    public static List<String> unknownIn(Options options, Tail job) {
        return unknownIn(options, new Graph(job.node()));
    }

    static List<String> unknownIn(Options options, Graph graph) {
        Set<String> names = graph.names();
        return options.settings().stream()
                .flatMap(setting -> setting.name().stream())
                .filter(name -> !names.contains(name))
                .map(name -> "options are set for '" + name + "', but no node has that name"
                        + Spelling.suggestion(name, names) + "; "
                        + (names.isEmpty() ? "the job has no names" : "the names are " + String.join(", ", names)))
                .toList();
    }
}
