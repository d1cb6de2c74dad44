package dev.tallybird.examples;

import dev.tallybird.TallybirdException;
import dev.tallybird.files.CsvFiles;
import dev.tallybird.files.CsvRowParser;
import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import dev.tallybird.kafka.KafkaSource;
import dev.tallybird.kafka.KafkaTopic;
import dev.tallybird.kafka.TopicFormat;
import dev.tallybird.source.Source;
import java.util.function.Function;

/** Gives a job the online input that {@code --kafka} asks for. With {@code --input} as well, the batch layer reads the files. */
public final class Topics {
    public static final JobOption KAFKA =
            new JobOption("--kafka", "HOST:PORT/TOPIC", "the online input, a line to a record");
    public static final JobOption HEADER =
            new JobOption("--header", "COL,COL", "the columns of the CSV rows in the topic");

    private Topics() {}

    /** Events that are lines. {@code files} makes their source from a location. */
    public static <T> Source<T> orFiles(
            JobArguments arguments,
            Function<String, Source<T>> files,
            Fn<String, T> parser,
            EventTime<? super T> time) {
        if (arguments.find(KAFKA).isEmpty()) {
            return files.apply(arguments.input());
        }
        Source<T> live = KafkaSource.of(
                topic(arguments.require(KAFKA)), TopicFormat.text(parser).timedBy(time));
        return arguments
                .find(JobOption.INPUT)
                .map(input -> Source.hybrid(files.apply(input), live))
                .orElse(live);
    }

    /** Events that are CSV rows. */
    public static <T> Source<T> orCsvFiles(JobArguments arguments, CsvRowParser<T> parser, EventTime<? super T> time) {
        if (arguments.find(KAFKA).isEmpty()) {
            if (arguments.find(HEADER).isPresent()) {
                throw new UsageException(HEADER.name() + " needs " + KAFKA.synopsis() + "; a file has its own header");
            }
            return CsvFiles.parsed(arguments.input(), parser, time);
        }
        Fn<String, T> rows = CsvFiles.rowsUnder(arguments.require(HEADER), parser);
        return orFiles(arguments, input -> CsvFiles.parsed(input, parser, time), rows, time);
    }

    private static KafkaTopic topic(String address) {
        int slash = address.lastIndexOf('/');
        if (slash < 0 || !address.substring(0, slash).matches("[^/@]+:[0-9]+")) {
            throw new UsageException(KAFKA.name() + " takes " + KAFKA.placeholder() + ", as in 127.0.0.1:9092/clicks");
        }
        try {
            return KafkaTopic.at(address.substring(0, slash), address.substring(slash + 1));
        } catch (TallybirdException e) {
            throw new UsageException(KAFKA.name() + ": " + e.getMessage());
        }
    }
}
