package dev.tallybird.examples.adclicks;

import dev.tallybird.examples.cells.Cells;
import dev.tallybird.files.CsvRowParser;
import java.util.List;

/** A click on one of a campaign's advertisements. */
record Click(long time, String campaign) {
    static CsvRowParser<Click> parser(Cells cells) {
        return CsvRowParser.of(
                List.of("time", "campaign"), row -> new Click(cells.millis("time", row.get(0)), row.get(1)));
    }
}
