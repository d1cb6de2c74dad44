package dev.tallybird.option;

/**
 * Over how many tasks, up to 10,000, a batch run deals a source's events before any operator sees them. It costs a shuffle, and
 * pays when the operators are slow and the input cannot be split evenly. The default, 0, deals nothing.
 */
public record FlatMapShards(int tasks) implements Option {
    public FlatMapShards {
        if (tasks < 0 || tasks > 10_000) {
            throw new IllegalArgumentException("FlatMapShards must be from 0 to 10000, not " + tasks);
        }
    }

    @Override
    public String valueText() {
        return Integer.toString(tasks);
    }
}
