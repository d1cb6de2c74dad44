package dev.tallybird.internal.plan;

import dev.tallybird.option.Option;
import dev.tallybird.option.Options;
import dev.tallybird.producer.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds an option's value for some nodes: at the nearest name downstream that sets it, then in the defaults. */
final class OptionResolver {
    private final Graph graph;
    private final List<Options.Setting> settings;
    private final Set<Options.Setting> used = new HashSet<>();
    private final Consumer<String> problems;

    OptionResolver(Graph graph, Options options, Consumer<String> problems) {
        this.graph = graph;
        this.settings = options.settings();
        this.problems = problems;
        NodeNames.unknownIn(options, graph).forEach(problems);
    }

    <O extends Option> Resolved<O> resolve(List<Node> nodes, Predicate<Node> onPath, String label, O builtIn) {
        Class<? extends Option> type = builtIn.getClass();
        Function<Node, Optional<Options.Setting>> setAt =
                node -> Graph.nameOf(node).flatMap(name -> find(Optional.of(name), type));
        List<Options.Setting> nearest = Reachability.from(
                        nodes,
                        node -> setAt.apply(node).isPresent()
                                ? List.of()
                                : graph.consumersOf(node).stream()
                                        .filter(onPath)
                                        .toList())
                .stream()
                .flatMap(node -> setAt.apply(node).stream())
                .distinct()
                .toList();
        if (nearest.stream().map(Options.Setting::option).distinct().count() > 1) {
            problems.accept(label + ": its branches set different values: "
                    + nearest.stream().map(Options.Setting::toString).collect(Collectors.joining(", "))
                    + ". Set one value at a name before they part");
        }
        used.addAll(nearest);
        Options.Setting chosen = nearest.stream()
                .findFirst()
                .or(() -> find(Optional.empty(), type))
                .orElse(null);
        if (chosen == null) {
            return new Resolved<>(builtIn, Resolved.BUILT_IN);
        }
        used.add(chosen);
        @SuppressWarnings("unchecked") // Options are records, so this is builtIn's own class.
        O value = (O) chosen.option();
        return new Resolved<>(
                value, chosen.name().map(name -> "set at '" + name + "'").orElse(Resolved.DEFAULT));
    }

    List<Options.Setting> unused() {
        return settings.stream().filter(setting -> !used.contains(setting)).toList();
    }

    private Optional<Options.Setting> find(Optional<String> name, Class<? extends Option> type) {
        return settings.stream()
                .filter(setting -> setting.name().equals(name) && type.isInstance(setting.option()))
                .findFirst();
    }
}
