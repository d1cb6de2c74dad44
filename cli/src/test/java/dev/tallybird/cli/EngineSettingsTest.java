package dev.tallybird.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.job.UsageException;
import dev.tallybird.option.Options;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineSettingsTest {
    @Test
    void textCannotReplaceANumber() {
        assertThatThrownBy(() -> EngineSettings.parse(List.of("workers=many")).transformed(Map.of("workers", 1)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("workers takes a plain number");
    }

    @Test
    void valuesAreTypedUnlessThatWouldChangeThem() {
        Options options = EngineSettings.parse(List.of(
                "int=1",
                "int=-2",
                "long=5000000000",
                "rate=0.05",
                "flag=true",
                "mask=022",
                "version=1.10",
                "text=7",
                "opts=-Da=b"));

        assertThat(options.transformed(Map.of("text", "6", "kept", 1)))
                .isEqualTo(Map.of(
                        "int",
                        -2,
                        "long",
                        5_000_000_000L,
                        "rate",
                        0.05,
                        "flag",
                        true,
                        "mask",
                        "022",
                        "version",
                        "1.10",
                        "text",
                        "7",
                        "opts",
                        "-Da=b",
                        "kept",
                        1));
    }
}
