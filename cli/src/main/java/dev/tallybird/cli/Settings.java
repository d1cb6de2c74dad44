package dev.tallybird.cli;

import dev.tallybird.internal.plan.NodeNames;
import dev.tallybird.job.UsageException;
import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;
import java.util.List;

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
        List<String> complaints = settings.settings().isEmpty() ? List.of() : NodeNames.unknownIn(settings, graph);
        if (!complaints.isEmpty()) {
            throw new UsageException("--set: " + complaints.get(0));
        }
    }
}
