package dev.tallybird.files;

import dev.tallybird.source.Events;
import java.io.IOException;

/** Each line as it is. */
record LineFormat() implements Format<String> {
    @Override
    public Events<String> events(Layout layout, Records lines) {
        return new RecordEvents<>(lines) {
            @Override
            public boolean advance() throws IOException {
                return records.advance();
            }

            @Override
            public String value() {
                return records.text();
            }

            @Override
            public long time() {
                return 0;
            }
        };
    }
}
