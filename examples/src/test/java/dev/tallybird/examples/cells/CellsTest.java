package dev.tallybird.examples.cells;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1e3 | 1000
            +1.5E-2 | 0.015
            .5 | 0.5
            5. | 5
            1.234 | 1.234
            1,5 | 1.5
            0,123 | 0.123
            1234,567 | 1234.567
            1,234.5 | 1234.5
            1.234,5 | 1234.5
            1,234,567 | 1234567
            12,34,567 | 1234567
            1 234,5 | 1234.5
            1'234.5 | 1234.5
            -$12.50 | -12.5
            12,50 € | 12.5
            ($1,200.00) | -1200
            12- | -12
            −3 | -3
            """)
    void readsNumbersThatHaveOneMeaning(String text, BigDecimal expected) {
        assertThat(Decimals.EVIDENT.parse(text, false)).isEqualByComparingTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-",
                ".",
                "-.",
                "1.2.3",
                "1,2,3",
                "--1",
                "-1-",
                "(1",
                "1)",
                "1 2",
                "12%",
                "NaN",
                "0x10",
                "1e",
                "1e999999999999",
                "1e-500"
            })
    void refusesWhatIsNoNumber(String text) {
        assertThatThrownBy(() -> Decimals.EVIDENT.parse(text, false)).isInstanceOf(BadCell.class);
    }

    @Test
    void refusesAnAbsurdLength() {
        assertThatThrownBy(() -> Decimals.EVIDENT.parse("9".repeat(1_000_000), false))
                .hasMessageContaining("longer");
    }

    @Test
    void neverGuessesTheDecimalMark() {
        assertThatThrownBy(() -> Decimals.EVIDENT.parse("1,234", false)).hasMessageContaining("--decimal");
        assertThatThrownBy(() -> Decimals.EVIDENT.parse("1.234", true)).hasMessageContaining("--decimal");
        assertThat(Decimals.POINT.parse("1,234", false)).isEqualByComparingTo("1234");
        assertThat(Decimals.POINT.parse("1.234", true)).isEqualByComparingTo("1.234");
        assertThat(Decimals.COMMA.parse("1,234", false)).isEqualByComparingTo("1.234");
        assertThat(Decimals.COMMA.parse("1.234", false)).isEqualByComparingTo("1234");
    }

    @Test
    void agreesWithTheJdkOnPlainNumbersAndInstants() {
        var random = new SplittableRandom(5);
        for (int round = 0; round < 5000; round++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-3, 25));
            assertThat(Decimals.EVIDENT.parse(number.toString(), false)).isEqualByComparingTo(number);
            long millis = random.nextLong(-4_000_000_000L, 4_000_000_000L) * (random.nextBoolean() ? 1000 : 999);
            assertThat(Times.EVIDENT.parse(Instant.ofEpochMilli(millis).toString(), ZoneOffset.UTC))
                    .isEqualTo(millis);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31 13:05:00",
                "2024-01-31T13:05",
                "2024-01-31T14:05:00+01:00",
                "2024-01-31 08:05:00 -0500",
                "2024-01-31 13:05:00.000 UTC",
                "2024/1/31 1:05 PM",
                "31/01/2024 13:05",
                "1/31/2024 1:05:00 pm",
                "31.01.2024 13:05",
                "31/Jan/2024:13:05:00 +0000",
                "Wed, 31 Jan 2024 13:05:00 GMT",
                "January 31st, 2024 13:05",
                "20240131T130500Z",
                "1706706300",
                "1706706300.0",
                "1706706300000",
                "1706706300000000",
                "1706706300000000000"
            })
    void readsTimesThatHaveOneMeaning(String text) {
        assertThat(Instant.ofEpochMilli(Times.EVIDENT.parse(text, ZoneOffset.UTC)))
                .isEqualTo("2024-01-31T13:05:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "NA",
                "2024-02-30",
                "2024-01-31T25:00:00Z",
                "13/13/2024",
                "31/01/24",
                "2024-01-31 13:05 EST",
                "Jan Feb 2024",
                "1e99"
            })
    void refusesWhatIsNoTime(String text) {
        assertThatThrownBy(() -> Times.EVIDENT.parse(text, ZoneOffset.UTC)).isInstanceOf(BadCell.class);
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2024, DAY_FIRST, 2024-02-01T00:00:00Z",
        "01/02/2024, MONTH_FIRST, 2024-01-02T00:00:00Z",
        "45322.041666666, EXCEL, 2024-01-31T01:00:00Z",
        "20240102, YEAR_FIRST, 2024-01-02T00:00:00Z",
        "20240102, SECONDS, 1970-08-23T06:15:02Z",
        "20240102, MILLIS, 1970-01-01T05:37:20.102Z"
    })
    void readsAnAmbiguousTimeOnlyWhenToldHow(String text, Times format, Instant expected) {
        assertThatThrownBy(() -> Times.EVIDENT.parse(text, ZoneOffset.UTC)).hasMessageContaining("--time-format");
        assertThat(Instant.ofEpochMilli(format.parse(text, ZoneOffset.UTC))).isEqualTo(expected);
    }
}
