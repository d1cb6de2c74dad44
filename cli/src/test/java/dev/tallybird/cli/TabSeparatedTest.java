package dev.tallybird.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TabSeparatedTest {
    @Test
    void escapesWhatWouldBreakALine() {
        assertThat(join(List.of("a\tb", "", "c\r\nd\\"))).isEqualTo("a\\tb\t\tc\\r\\nd\\\\");
    }

    @Test
    void keepsABackslashThatStartsNoEscape() {
        assertThat(TabSeparated.split("a\\b\\")).containsExactly("a\\b\\");
    }

    @Test
    void splitsWhatItJoined() {
        var random = new SplittableRandom(1);
        String alphabet = "\t\n\r\\tnré";
        for (int round = 0; round < 1000; round++) {
            var fields = new ArrayList<String>();
            for (int count = random.nextInt(1, 4); count > 0; count--) {
                var field = new StringBuilder();
                random.ints(random.nextInt(5), 0, alphabet.length()).forEach(i -> field.append(alphabet.charAt(i)));
                fields.add(field.toString());
            }
            assertThat(TabSeparated.split(join(fields))).isEqualTo(fields);
        }
    }

    private static String join(List<String> fields) {
        var line = new StringBuilder();
        TabSeparated.append(fields, line);
        return line.toString();
    }
}
