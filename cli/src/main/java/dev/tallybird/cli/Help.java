package dev.tallybird.cli;

import dev.tallybird.job.Job;
import dev.tallybird.job.JobOption;
import java.util.List;

/** The text of {@code --help}. */
final class Help {
    private Help() {}

    static String overview(List<Command> commands, List<Job> jobs) {
        var text = new StringBuilder("Usage: tallybird COMMAND JOB [options]\n\nCommands:\n");
        commands.forEach(command -> text.append(entry(command.name(), command.summary())));
        return text + jobs(jobs) + options("Options of every job", Invocation.COMMON_OPTIONS)
                + "\n'tallybird COMMAND JOB --help' lists the other options.\n"
                + "The exit status is 0 for success, 1 for a failed job or a missing key, and 2 for wrong usage.\n";
    }

    static String of(Command command, List<Job> jobs) {
        return usage(command, "JOB") + jobs(jobs);
    }

    static String of(Command command, Job job) {
        return usage(command, job.name()) + options("Options of " + job.name(), job.options()) + "\n" + job.name()
                + ": " + job.summary() + "\n";
    }

    private static String usage(Command command, String job) {
        return "Usage: tallybird " + command.name() + " " + job + " " + command.synopsis() + " [job options]\n\n"
                + command.name() + ": " + command.summary() + "\n"
                + options("Options of " + command.name(), command.options())
                + options("Options of every job", Invocation.COMMON_OPTIONS);
    }

    private static String jobs(List<Job> jobs) {
        var text = new StringBuilder("\nJobs:\n");
        jobs.forEach(job -> text.append(entry(job.name(), job.summary())));
        return text.toString();
    }

    private static String options(String title, List<JobOption> options) {
        var text = new StringBuilder(options.isEmpty() ? "" : "\n" + title + ":\n");
        options.forEach(option -> text.append(entry(option.synopsis(), option.help())));
        return text.toString();
    }

    private static String entry(String term, String meaning) {
        return String.format("  %-30s %s\n", term, meaning);
    }
}
