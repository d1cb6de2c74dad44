package dev.tallybird.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    @Test
    void textListsEachStageAfterItsInputs() {
        var stage = new Explanation.Stage("sum", List.of("a", "b"), List.of("add"), List.of("Reducers=2"));

        assertThat(new Explanation("batch", List.of(stage), List.of("A note")).toText())
                .isEqualTo("""
                Platform: batch

                sum, after a, b
                  add
                  * Reducers=2

                A note
                """);
    }

    @Test
    void dotEscapesQuotesBackslashesAndLineBreaks() {
        var stage = new Explanation.Stage("say \"hi\"", List.of("C:\\"), List.of("a\r\nb"), List.of());

        assertThat(new Explanation("batch", List.of(stage), List.of("\\l")).toDot())
                .isEqualTo("""
                digraph plan {
                  node [shape=box];
                  label="Platform: batch\\l\\\\l\\l";
                  "say \\"hi\\"" [label="say \\"hi\\"\\la  b\\l"];
                  "C:\\\\" -> "say \\"hi\\"";
                }
                """);
    }
}
