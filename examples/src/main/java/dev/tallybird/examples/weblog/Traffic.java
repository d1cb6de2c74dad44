package dev.tallybird.examples.weblog;

import dev.tallybird.algebra.Aggregator;
import dev.tallybird.algebra.Aggregators;
import dev.tallybird.algebra.Sums;
import dev.tallybird.codec.Codecs;
import dev.tallybird.sketch.Estimate;
import dev.tallybird.sketch.Quantiles;
import dev.tallybird.sketch.Sketches;
import java.util.List;
import java.util.stream.LongStream;

/** What some hits came to. */
public record Traffic(long hits, long bytes, Estimate clients, Quantiles sizes) {
    public static final Aggregator<Hit, Sums, Traffic> OF_HITS = Aggregators.into(
            Traffic::new,
            Aggregators.count(),
            Aggregators.sum().on(Hit::bytes),
            Sketches.distinctCount(Codecs.string()).on(Hit::client),
            Sketches.quantiles().on(hit -> (double) hit.bytes()));

    /** Hits, bytes, distinct clients, and the median and 99th percentile of the sizes. */
    public List<String> fields() {
        return LongStream.of(
                        hits,
                        bytes,
                        Math.round(clients.value()),
                        Math.round(sizes.median().value()),
                        Math.round(sizes.quantile(0.99).value()))
                .mapToObj(Long::toString)
                .toList();
    }
}
