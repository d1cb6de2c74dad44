package dev.tallybird.option;

/** How many Storm tasks, up to 1,024, share a source's partitions. The default is one. It may change from one run to the next. */
public record SourceParallelism(int tasks) implements Option {
    public SourceParallelism {
        OptionText.requireTaskCount("SourceParallelism", tasks, 1024);
    }

    @Override
    public String valueText() {
        return Integer.toString(tasks);
    }
}
