package dev.tallybird.examples;

import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.codec.Codecs;
import dev.tallybird.files.TextFiles;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.RowFormat;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.List;

/** Counts words: runs of characters other than ASCII white space, with their case kept. */
public final class WordCount implements Job {
    /** The job itself. No engine appears in it. */
    public static Tail wordCount(Source<String> lines, Store<String, Long> counts) {
        return Producer.source(lines)
                .flatMap(WordCount::words)
                .mapToPair(word -> Pair.of(word, 1L))
                .name("words")
                .sumByKey(counts)
                .name("counts");
    }

    @Override
    public String name() {
        return "wordcount";
    }

    @Override
    public String summary() {
        return "count the words in text files";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Stores.ONLINE, Topics.KAFKA, JobOption.TRAP);
    }

    @Override
    public JobDefinition<String, Long> define(JobArguments arguments) {
        var schema = StoreSchema.of("word-counts", Codecs.string(), Monoids.longSum(), Batcher.single());
        var counts = Stores.of(arguments, schema.name(), schema);
        return JobDefinition.of(
                () -> Traps.add(
                        wordCount(Topics.orFiles(arguments, TextFiles::lines, line -> line, line -> 0), counts),
                        arguments,
                        schema.batcher()),
                counts,
                RowFormat.textKeys());
    }

    private static List<String> words(String line) {
        var words = new ArrayList<String>(16);
        int start = 0;
        for (int end = 0; end <= line.length(); end++) {
            if (end == line.length() || isWhiteSpace(line.charAt(end))) {
                if (end > start) {
                    words.add(line.substring(start, end));
                }
                start = end + 1;
            }
        }
        return words;
    }

    private static boolean isWhiteSpace(char character) {
        return character <= ' ' && (character == ' ' || (character >= '\t' && character <= '\r'));
    }
}
