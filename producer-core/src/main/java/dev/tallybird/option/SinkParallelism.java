package dev.tallybird.option;

/**
 * How many Storm tasks, up to 1,024, commit to a store. The default is one for each core. No more tasks start than the
 * store has shards. It may change from one run to the next.
 */
public record SinkParallelism(int tasks) implements Option {
    public SinkParallelism {
        OptionText.requireTaskCount("SinkParallelism", tasks, 1024);
    }

    @Override
    public String valueText() {
        return Integer.toString(tasks);
    }
}
