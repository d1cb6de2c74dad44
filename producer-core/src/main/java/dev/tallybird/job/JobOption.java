package dev.tallybird.job;

/**
 * An option that takes one value, as in {@code --sum COL}.
 *
 * @param name the option with its dashes
 * @param placeholder what stands for the value in help
 */
public record JobOption(String name, String placeholder, String help) {
    /** Taken by every job. */
    public static final JobOption INPUT = new JobOption("--input", "PATH", "a file, a directory or a quoted glob");

    /** Taken by every job. */
    public static final JobOption DATA =
            new JobOption("--data", "DIR", "where stores and logs are kept (default ./tallybird-data)");

    /** For a job that can have a trap to list among its {@link Job#options}. The launcher keeps it out of the job's inputs. */
    public static final JobOption TRAP =
            new JobOption("--trap", "DIR", "write bad records there and go on, instead of stopping");

    public JobOption {
        if (!name.startsWith("--")) {
            throw new IllegalArgumentException("an option's name must start with two dashes: " + name);
        }
    }

    /** The option as it is typed. */
    public String synopsis() {
        return name + " " + placeholder;
    }
}
