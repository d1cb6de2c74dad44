package dev.tallybird.cli;

import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/**
 * A command line, split into words and options. Which options are valid depends on the job that it names, so they are
 * checked in a second step. Only two dashes start an option, so that a key such as {@code -5} needs no escape.
 *
 * @param words the command, the job and any operands
 */
record CommandLine(List<String> words, List<Given> options) {
    static final JobOption UNTIL_IDLE =
            new JobOption("--until-idle", "", "stop following the input once all of it so far is committed");
    static final JobOption NOW =
            new JobOption("--now", "", "kill it without waiting; the next run reads again what was not committed");
    static final JobOption SET =
            new JobOption("--set", "[NODE.]Option=VALUE", "set a named node's option, or the default; may be repeated");
    static final JobOption CONF =
            new JobOption("--conf", "KEY=VALUE", "set one of Storm's or Hadoop's own settings; may be repeated");
    private static final String HELP = "--help";

    static CommandLine parse(List<String> arguments) {
        var words = new ArrayList<String>();
        var options = new ArrayList<Given>();
        int next = 0;
        while (next < arguments.size()) {
            String argument = arguments.get(next++);
            int equals = argument.indexOf('=');
            if (argument.equals("--")) {
                words.addAll(arguments.subList(next, arguments.size()));
                break;
            } else if (!argument.startsWith("--")) {
                words.add(argument);
            } else if (equals > 0) {
                options.add(new Given(argument.substring(0, equals), argument.substring(equals + 1)));
            } else {
                boolean valueFollows = !isFlag(argument)
                        && next < arguments.size()
                        && !arguments.get(next).startsWith("--");
                options.add(new Given(argument, valueFollows ? arguments.get(next++) : ""));
            }
        }
        return new CommandLine(words, options);
    }

    boolean wantsHelp() {
        return !valuesOf(HELP).isEmpty();
    }

    boolean has(JobOption option) {
        return !valuesOf(option.name()).isEmpty();
    }

    List<String> valuesOf(String name) {
        var values = new ArrayList<String>();
        for (Given option : options) {
            if (option.name().equals(name)) {
                values.add(option.value());
            }
        }
        return values;
    }

    /** The options that were given a value. */
    JobArguments values() {
        var values = new HashMap<String, String>();
        for (Given option : options) {
            if (!option.value().isEmpty()) {
                values.put(option.name(), option.value());
            }
        }
        return new JobArguments(values);
    }

    /** Refuses an option that is not among {@code accepted}, lacks its value or is repeated. */
    void requireOnly(List<JobOption> accepted) {
        for (Given given : options) {
            String name = given.name();
            Optional<JobOption> known = accepted.stream()
                    .filter(option -> option.name().equals(name))
                    .findFirst();
            if (known.isEmpty()) {
                throw new UsageException("unknown option '" + name + "'");
            } else if (isFlag(name) != given.value().isEmpty()) {
                throw new UsageException(
                        isFlag(name)
                                ? name + " takes no value"
                                : name + " needs a value: " + known.get().synopsis());
            } else if (!name.equals(SET.name())
                    && !name.equals(CONF.name())
                    && valuesOf(name).size() > 1) {
                throw new UsageException(name + " is given more than once");
            }
        }
    }

    private static boolean isFlag(String name) {
        return name.equals(HELP) || name.equals(UNTIL_IDLE.name()) || name.equals(NOW.name());
    }

    /** An option as it was typed. Its value is empty if it has none. */
    record Given(String name, String value) {}
}
