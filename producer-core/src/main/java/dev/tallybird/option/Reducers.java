package dev.tallybird.option;

/** Into how many parts, up to 10,000, a batch run divides a sum's keys. The default is one for each core, and fewer for a small input. */
public record Reducers(int tasks) implements Option {
    public Reducers {
        OptionText.requireTaskCount("Reducers", tasks, 10_000);
    }

    @Override
    public String valueText() {
        return Integer.toString(tasks);
    }
}
