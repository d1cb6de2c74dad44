package dev.tallybird.testkit;

import dev.tallybird.Pair;
import dev.tallybird.Trapped;
import dev.tallybird.testkit.Graph.Certainty;
import java.util.HashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A graph's stores, sinks, counters and trap as sorted lines, reduced to what every platform must agree on. */
final class Outputs {
    static final String IN_PLACE = " in place";

    final SortedMap<String, List<String>> lines = new TreeMap<>();

    static String line(long key, long time, long value) {
        return key + "@" + time + "=" + value;
    }

    /** Each plan numbers its nodes, so a node is known by the message that it threw. */
    static String line(Trapped trapped) {
        String cause = trapped.cause();
        if (trapped.node().equals("source")) {
            return trapped.record() + " at " + trapped.place();
        }
        return cause.substring(cause.lastIndexOf(':') + 1).strip() + " " + trapped.record()
                + (cause.endsWith(IN_PLACE) ? " at " + trapped.place() : "");
    }

    void store(int store, List<Pair<Long, Long>> totals) {
        put("store " + store, totals.stream().map(total -> total.key() + "=" + total.value()));
    }

    void sink(int vertex, Certainty certainty, List<String> written) {
        if (certainty == Certainty.EACH_VALUE) {
            put("sink " + vertex, written.stream());
            return;
        }
        var sums = new HashMap<String, Long>();
        for (String line : written) {
            sums.merge(
                    line.substring(0, line.indexOf(certainty == Certainty.SUM_BY_KEY ? '@' : '=')),
                    Long.parseLong(line.substring(line.indexOf('=') + 1)),
                    Long::sum);
        }
        put("sink " + vertex, sums.entrySet().stream().map(Object::toString));
    }

    void put(String output, Stream<String> content) {
        lines.put(output, content.sorted().toList());
    }
}
