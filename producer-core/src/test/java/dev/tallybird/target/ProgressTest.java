package dev.tallybird.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.source.Input;
import dev.tallybird.time.DateRange;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final String STORED = "7fc04081" + "7300" + "6600" + "8283" + "7800" + "8485" + "8687" + "01";
    private static final Progress PROGRESS = new Progress(
            new DateRange(-1, 64),
            List.of(new Progress.InputRecord(
                    "s", new Input("f", 2, 3), "x", new DateRange(4, 5), new Progress.Waiting(6, 7), true)));

    @Test
    void theStoredFormNeverChanges() {
        assertThat(HexFormat.of().formatHex(PROGRESS.toBytes())).isEqualTo(STORED);
        assertThat(Progress.fromBytes(HexFormat.of().parseHex(STORED))).isEqualTo(PROGRESS);
    }

    @Test
    void extremesSurvive() {
        var gone = new Progress.InputRecord(
                "",
                new Input("é\0", Long.MAX_VALUE, Input.UNKNOWN_STAMP),
                "",
                new DateRange(0, 0),
                Progress.Waiting.NONE,
                false);
        var progress =
                new Progress(DateRange.ALL, List.of(gone, PROGRESS.inputs().get(0)));

        assertThat(Progress.fromBytes(progress.toBytes())).isEqualTo(progress);
    }

    @Test
    void truncatedBytesAreRefused() {
        for (int length = 0; length < STORED.length(); length += 2) {
            byte[] truncated = HexFormat.of().parseHex(STORED, 0, length);
            assertThatThrownBy(() -> Progress.fromBytes(truncated)).hasMessageContaining("end early");
        }
    }
}
