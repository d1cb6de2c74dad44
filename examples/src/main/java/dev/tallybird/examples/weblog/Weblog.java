package dev.tallybird.examples.weblog;

import dev.tallybird.algebra.Sums;
import dev.tallybird.codec.Codecs;
import dev.tallybird.examples.Stores;
import dev.tallybird.examples.Topics;
import dev.tallybird.examples.Traps;
import dev.tallybird.files.TextFiles;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.RowFormat;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.rollup.Rollup;
import dev.tallybird.rollup.Windowed;
import dev.tallybird.rollup.Windows;
import dev.tallybird.source.Source;
import dev.tallybird.time.Batcher;
import dev.tallybird.time.CalendarUnit;
import java.time.ZoneOffset;
import java.util.List;

/** Hits, bytes, distinct clients and response sizes for each path and UTC day. Its nodes are {@code hits} and {@code traffic}. */
public final class Weblog implements Job {
    /** The job itself. */
    public static Tail traffic(Source<Hit> hits, Rollup<String, Hit, Sums, Traffic> pages) {
        return Producer.source(hits)
                .name("hits")
                .aggregateByKey(pages, Hit::path)
                .name("traffic");
    }

    /** The hits in some log files. */
    public static Source<Hit> hitsIn(String logs) {
        return TextFiles.parsed(logs, Hit::parse, Hit::time);
    }

    /** The job's rollup, in no store yet. */
    public static Rollup<String, Hit, Sums, Traffic> pages(Batcher batcher) {
        return Rollup.of(
                "weblog", Codecs.string(), Traffic.OF_HITS, Windows.of(ZoneOffset.UTC, CalendarUnit.DAY), batcher);
    }

    @Override
    public String name() {
        return "weblog";
    }

    @Override
    public String summary() {
        return "hits, bytes, distinct clients, and median and p99 size for each path and day of access logs";
    }

    @Override
    public List<JobOption> options() {
        return List.of(Stores.ONLINE, Topics.KAFKA, JobOption.TRAP);
    }

    @Override
    public JobDefinition<Windowed<String>, Sums> define(JobArguments arguments) {
        Batcher batcher = Batcher.hours(1);
        var pages = pages(batcher).storedIn(schema -> Stores.of(arguments, schema.name(), schema));
        return JobDefinition.of(
                () -> Traps.add(
                        traffic(Topics.orFiles(arguments, Weblog::hitsIn, Hit::parse, Hit::time), pages),
                        arguments,
                        batcher),
                pages,
                RowFormat.textKeys(Traffic::fields));
    }
}
