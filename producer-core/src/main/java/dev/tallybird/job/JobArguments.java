package dev.tallybird.job;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The values given for a job's options. */
public final class JobArguments {
    private final Map<String, String> values;

    /** Takes the values by their options' names, dashes included. */
    public JobArguments(Map<String, String> values) {
        this.values = Map.copyOf(values);
    }

    /** The input's location. Ask for it only while building the graph, since reading a store needs no input. */
    public String input() {
        return require(JobOption.INPUT);
    }

    /** The directory for embedded stores and logs. It may not exist yet. */
    public Path data() {
        return Path.of(find(JobOption.DATA).orElse("tallybird-data"));
    }

    public Optional<String> find(JobOption option) {
        return Optional.ofNullable(values.get(option.name()));
    }

    /**
     * The option's value.
     *
     * @throws UsageException if it was not given
     */
    public String require(JobOption option) {
        String value = values.get(option.name());
        if (value == null) {
            throw new UsageException(option.synopsis() + " is required");
        }
        return value;
    }

    /**
     * The option's value as a number from 1 up, if it was given.
     *
     * @throws UsageException if it is something else
     */
    public Optional<Integer> findCount(JobOption option) {
        Optional<String> text = find(option);
        if (text.isPresent() && !text.get().matches("0*[1-9][0-9]{0,8}")) {
            throw new UsageException(option.name() + " takes a whole number from 1 up, not '" + text.get() + "'");
        }
        return text.map(Integer::valueOf);
    }

    /**
     * What the option's value stands for, if it was given.
     *
     * @throws UsageException if the value is not among {@code choices}
     */
    public <T> Optional<T> choose(JobOption option, Map<String, T> choices) {
        String value = values.get(option.name());
        if (value != null && !choices.containsKey(value)) {
            throw new UsageException(option.name() + " takes one of "
                    + String.join(", ", new TreeSet<>(choices.keySet())) + ", not '" + value + "'");
        }
        return Optional.ofNullable(value).map(choices::get);
    }
}
