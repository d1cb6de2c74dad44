package dev.tallybird.bench.weblog;

import dev.tallybird.bench.workloads.Rows;
import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import dev.tallybird.store.KeyRange;
import java.io.IOException;

/** Reads back the store that {@link WeblogMain} published. */
public final class WeblogExport {
    private WeblogExport() {}

    public static void main(String[] arguments) throws IOException {
        Trial trial = Trial.parse(arguments);
        try (var client = WeblogMain.pages(trial.folder().resolve(WeblogMain.STORE))
                        .openClient();
                var rows = new Rows(trial.result(), 0)) {
            client.forEachRow(
                    KeyRange.all(),
                    window -> true,
                    row -> rows.write(Rows.of(
                            row.key() + " " + row.window().start() / (24 * Workload.HOUR),
                            String.join("\t", row.answer().fields()))));
        }
    }
}
