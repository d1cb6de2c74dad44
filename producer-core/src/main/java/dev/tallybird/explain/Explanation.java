package dev.tallybird.explain;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a platform will run a job.
 *
 * @param notes what else bears on the run, such as options that this platform ignores
 */
public record Explanation(String platform, List<Stage> stages, List<String> notes) {
    public String toText() {
        var text = new StringBuilder("Platform: " + platform + "\n");
        for (Stage stage : stages) {
            text.append("\n").append(stage.name());
            text.append(stage.inputs().isEmpty() ? "" : ", after " + String.join(", ", stage.inputs()))
                    .append("\n");
            stage.work().forEach(line -> text.append("  ").append(line).append("\n"));
            stage.settings().forEach(line -> text.append("  * ").append(line).append("\n"));
        }
        text.append(notes.isEmpty() ? "" : "\n");
        notes.forEach(note -> text.append(note).append("\n"));
        return text.toString();
    }

    /** The plan in Graphviz's language. */
    public String toDot() {
        var dot = new StringBuilder("digraph plan {\n  node [shape=box];\n");
        dot.append("  label=")
                .append(label(Stream.concat(Stream.of("Platform: " + platform), notes.stream())))
                .append(";\n");
        for (Stage stage : stages) {
            Stream<String> lines = Stream.of(List.of(stage.name()), stage.work(), stage.settings())
                    .flatMap(List::stream);
            dot.append("  \"")
                    .append(escape(stage.name()))
                    .append("\" [label=")
                    .append(label(lines))
                    .append("];\n");
            for (String input : stage.inputs()) {
                dot.append("  \"")
                        .append(escape(input))
                        .append("\" -> \"")
                        .append(escape(stage.name()))
                        .append("\";\n");
            }
        }
        return dot.append("}\n").toString();
    }

    private static String label(Stream<String> lines) {
        return lines.map(line -> escape(line) + "\\l").collect(Collectors.joining("", "\"", "\""));
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", " ")
                .replace("\r", " ");
    }

    /**
     * Work that runs in one set of tasks.
     *
     * @param inputs the names of the stages that feed it
     * @param settings each option in force, with where its value came from
     */
    public record Stage(String name, List<String> inputs, List<String> work, List<String> settings) {}
}
