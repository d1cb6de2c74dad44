package dev.tallybird.examples.adclicks;

import dev.tallybird.TallybirdException;
import dev.tallybird.examples.cells.Cells;
import dev.tallybird.files.CsvRow;
import dev.tallybird.files.CsvRowParser;
import java.util.List;
import java.util.Optional;

/** A campaign's terms from a time on. It has none once a row leaves both the advertiser and the price empty. */
record CampaignChange(long time, String campaign, Optional<Terms> terms) {
    static CsvRowParser<CampaignChange> parser(Cells cells) {
        return CsvRowParser.of(List.of("time", "campaign", "advertiser", "price"), row -> parse(row, cells));
    }

    private static CampaignChange parse(CsvRow row, Cells cells) {
        String advertiser = row.get(2);
        String price = row.get(3);
        if (advertiser.isBlank() != price.isBlank()) {
            throw new TallybirdException("give both the advertiser and the price, or neither to end the campaign");
        }
        return new CampaignChange(
                cells.millis("time", row.get(0)),
                row.get(1),
                price.isBlank()
                        ? Optional.empty()
                        : Optional.of(new Terms(advertiser, cells.number("price", price, row))));
    }
}
