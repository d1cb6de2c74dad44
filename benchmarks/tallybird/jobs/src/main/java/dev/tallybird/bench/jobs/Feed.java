package dev.tallybird.bench.jobs;

import dev.tallybird.files.TextFiles;
import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import dev.tallybird.source.Source;
import java.nio.file.Path;

/** Where a job's lines come from. */
public interface Feed {
    Source<String> lines();

    <T> Source<T> parsed(Fn<String, T> parser, EventTime<? super T> time);

    static Feed of(Path file) {
        return new Feed() {
            @Override
            public Source<String> lines() {
                return TextFiles.lines(file.toString());
            }

            @Override
            public <T> Source<T> parsed(Fn<String, T> parser, EventTime<? super T> time) {
                return TextFiles.parsed(file.toString(), parser, time);
            }
        };
    }
}
