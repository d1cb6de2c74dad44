package dev.tallybird.cli;

import dev.tallybird.job.UsageException;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Node;
import dev.tallybird.producer.Operation;
import dev.tallybird.producer.Tail;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads and checks the values of {@code --set}. */
final class Settings {
    private Settings() {}

    static Options parse(List<String> texts) {
        Options options = Options.none();
        for (String text : texts) {
            int equals = text.lastIndexOf('=');
            if (equals < 0) {
                throw new UsageException(
                        "--set takes [NODE.]Option=VALUE, as in words.CacheSize=100, not '" + text + "'");
            }
            int dot = text.lastIndexOf('.', equals);
            try {
                Option option = Option.parse(text.substring(dot + 1, equals), text.substring(equals + 1));
                options = dot < 0 ? options.andDefaults(option) : options.andForName(text.substring(0, dot), option);
            } catch (IllegalArgumentException e) {
                throw new UsageException("--set " + text + ": " + e.getMessage());
            }
        }
        return options;
    }

    /** A plan would refuse an unknown name too, but as a failed job, and after an engine had been loaded. */
    static void requireKnownNodes(Options settings, Tail graph) {
        for (Options.Setting setting : settings.settings()) {
            Set<String> names = namesIn(graph);
            if (setting.name().isPresent() && !names.contains(setting.name().get())) {
                throw new UsageException("--set " + setting + ": no node is named '"
                        + setting.name().get() + "'; "
                        + (names.isEmpty() ? "the job names none" : "the names are " + String.join(", ", names)));
            }
        }
    }

    private static Set<String> namesIn(Tail graph) {
        var names = new TreeSet<String>();
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        var pending = new ArrayDeque<>(List.of(graph.node()));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (seen.add(node)) {
                pending.addAll(node.inputs());
                if (node.operation() instanceof Operation.Name named) {
                    names.add(named.name());
                }
            }
        }
        return names;
    }
}
