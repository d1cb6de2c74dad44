package dev.tallybird.option;

/** How many Storm tasks, up to 1,024, run the operators that follow a source. The default is one for each core. */
public record FlatMapParallelism(int tasks) implements Option {
    public FlatMapParallelism {
        OptionText.requireTaskCount("FlatMapParallelism", tasks, 1024);
    }

    @Override
    public String valueText() {
        return Integer.toString(tasks);
    }
}
