package dev.tallybird.examples.adclicks;

import dev.tallybird.Counter;
import dev.tallybird.StoreSchema;
import dev.tallybird.codec.Codecs;
import dev.tallybird.examples.Stores;
import dev.tallybird.examples.Tally;
import dev.tallybird.examples.Topics;
import dev.tallybird.examples.Traps;
import dev.tallybird.examples.cells.Cells;
import dev.tallybird.files.CsvFiles;
import dev.tallybird.job.Job;
import dev.tallybird.job.JobArguments;
import dev.tallybird.job.JobDefinition;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.RowFormat;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Service;
import dev.tallybird.services.Services;
import dev.tallybird.source.Source;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;

/** Charges each click to the advertiser, and at the price, that its campaign had just before the click. */
public final class AdClicks implements Job {
    private static final JobOption CAMPAIGNS = new JobOption(
            "--campaigns", "PATH", "CSV files of changes to campaigns: time, campaign, advertiser and price");
    private static final Counter UNCHARGED = new Counter("clicks with no campaign");

    @Override
    public String name() {
        return "ad-clicks";
    }

    @Override
    public String summary() {
        return "join clicks to campaigns as of each click's time, and sum spend by advertiser";
    }

    @Override
    public List<JobOption> options() {
        return List.of(
                CAMPAIGNS,
                Cells.DECIMAL,
                Cells.TIME_FORMAT,
                Stores.ONLINE,
                Topics.KAFKA,
                Topics.HEADER,
                JobOption.TRAP);
    }

    @Override
    public List<JobOption> inputs() {
        return List.of(JobOption.INPUT, CAMPAIGNS);
    }

    @Override
    public JobDefinition<String, Tally> define(JobArguments arguments) {
        var schema = StoreSchema.of("ad-spend", Codecs.string(), Tally.SUM, Batcher.hours(1));
        var spend = Stores.of(arguments, schema.name(), schema);
        var cells = new Cells(arguments, ZoneOffset.UTC);
        Supplier<Tail> graph = () -> {
            Source<Click> clicks = Topics.orCsvFiles(arguments, Click.parser(cells), Click::time);
            Source<CampaignChange> changes =
                    CsvFiles.parsed(arguments.require(CAMPAIGNS), CampaignChange.parser(cells), CampaignChange::time);
            return Traps.add(adClicks(clicks, changes, spend), arguments, schema.batcher());
        };
        return JobDefinition.of(graph, spend, RowFormat.textKeys(Tally::fields));
    }

    /** The job itself. No engine appears in it. */
    static Tail adClicks(Source<Click> clicks, Source<CampaignChange> changes, Store<String, Tally> spend) {
        Service<String, Terms> campaigns =
                Services.changeLog(changes, Codecs.string(), CampaignChange::campaign, CampaignChange::terms);
        return Producer.source(clicks)
                .map(Click::campaign)
                .lookup(campaigns)
                .values()
                .name("clicks")
                .sumByKey(
                        spend,
                        (terms, out) -> terms.ifPresentOrElse(
                                found -> out.emit(found.advertiser(), new Tally(1, found.price())),
                                UNCHARGED::increment))
                .name("spend");
    }
}
