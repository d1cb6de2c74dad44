package dev.tallybird.cli;

import dev.tallybird.job.Job;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import java.util.ArrayList;
import java.util.List;

/** The {@code tallybird} command. It exits with 0 for success, 1 for a failure or a missing key, and 2 for wrong usage. */
public final class Main {
    private static final List<Command> COMMANDS = List.of(
            new RunCommand(),
            new GetCommand(),
            new DumpCommand(),
            new ExplainCommand(),
            new StopCommand(),
            new SkipCommand(),
            new JarCommand());

    private final Terminal terminal;
    private String helpTopic = "";

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] arguments) {
        EngineLog.silence();
        // Storm leaves threads that would keep the JVM alive.
        System.exit(new Main(Terminal.takeOver()).execute(List.of(arguments)));
    }

    private int execute(List<String> arguments) {
        try {
            int status = dispatch(CommandLine.parse(arguments));
            terminal.flush();
            return status;
        } catch (Terminal.ReaderLeft e) {
            return 0;
        } catch (UsageException e) {
            terminal.complain(e.getMessage() + " (see 'tallybird " + helpTopic + "--help')");
            return 2;
        } catch (RuntimeException | Error e) {
            terminal.complain(Failures.describe(e));
            return 1;
        }
    }

    private int dispatch(CommandLine line) {
        List<String> words = line.words();
        boolean helpCommand = !words.isEmpty() && List.of("help", "-h").contains(words.get(0));
        boolean wantsHelp = helpCommand || line.wantsHelp();
        words = helpCommand ? words.subList(1, words.size()) : words;
        Catalog catalog = Catalog.open(line.values().find(Catalog.JAR));
        if (words.isEmpty()) {
            if (!wantsHelp) {
                throw new UsageException("a command is required: " + commandNames());
            }
            terminal.print(Help.overview(COMMANDS, catalog.jobs()));
            return 0;
        }
        Command command = command(words.get(0));
        helpTopic = command.name() + " ";
        if (words.size() == 1 || words.get(1).equals("-h")) {
            if (!wantsHelp && words.size() == 1) {
                throw new UsageException(command.name() + " needs a job: " + catalog.jobNames());
            }
            terminal.print(Help.of(command, catalog.jobs()));
            return 0;
        }
        Job job = catalog.job(words.get(1));
        helpTopic += words.get(1) + " ";
        if (wantsHelp) {
            terminal.print(Help.of(command, job));
            return 0;
        }
        var accepted = new ArrayList<JobOption>(command.options());
        accepted.addAll(Invocation.COMMON_OPTIONS);
        accepted.addAll(job.options());
        line.requireOnly(accepted);
        List<String> operands = words.subList(2, words.size());
        if (!command.takesOperands() && !operands.isEmpty()) {
            throw new UsageException(
                    "unexpected argument '" + operands.get(0) + "'; quote a value that is a glob or has spaces");
        }
        return command.execute(new Invocation(job, line, operands, catalog, terminal));
    }

    private static Command command(String name) {
        for (Command command : COMMANDS) {
            if (command.name().equals(name)) {
                return command;
            }
        }
        throw new UsageException("unknown command '" + name + "'; the commands are " + commandNames());
    }

    private static String commandNames() {
        return String.join(", ", COMMANDS.stream().map(Command::name).toList());
    }
}
