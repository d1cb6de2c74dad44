package dev.tallybird.storm;

import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.store.Store;
import dev.tallybird.storm.internal.protocol.Address;
import dev.tallybird.time.Batcher;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a job's outputs the addresses under which cells wait for them. An edit elsewhere in the job leaves an address as it was. */
final class Addresses {
    private Addresses() {}

    static Address of(Output output, @Nullable Junction junction, List<Output> all) {
        if (!(output instanceof Output.ToStore toStore)) {
            return new Address(output.label(), "encoded records");
        }
        Store<?, ?> store = toStore.store();
        boolean hasTwin = all.stream()
                        .filter(other -> other.label().equals(output.label()))
                        .count()
                > 1;
        return new Address(
                output.label()
                        + (hasTwin
                                ? " in the " + store.onlineLayer().orElseThrow().describe()
                                : ""),
                shapeOf(junction));
    }

    private static String shapeOf(@Nullable Junction junction) {
        if (junction == null) {
            return "sums by key and batch";
        }
        if (junction.listsRecords()) {
            List<String> ports =
                    junction.ports().stream().map(Addresses::withoutNumber).toList();
            // A number moves with any edit upstream, so it is used only where nothing else tells two ports apart.
            return junction.ports().stream()
                    .map(port ->
                            Collections.frequency(ports, withoutNumber(port)) > 1 ? port.label() : withoutNumber(port))
                    .collect(Collectors.joining(", ", "records for ", ""));
        }
        List<Batcher> batchers = junction.grain().batchers();
        return batchers.isEmpty()
                ? "sums by key and instant"
                : batchers.stream()
                        .map(Batcher::id)
                        .sorted()
                        .collect(Collectors.joining(", ", "sums by key and span of ", ""));
    }

    private static String withoutNumber(Step step) {
        return step.label().replaceFirst(" #[0-9]+", "");
    }
}
