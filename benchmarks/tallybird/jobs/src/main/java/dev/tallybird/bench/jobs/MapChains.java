package dev.tallybird.bench.jobs;

import dev.tallybird.bench.workloads.Amount;
import dev.tallybird.bench.workloads.Touches;
import dev.tallybird.producer.Producer;

/** The work of workload F, written in two ways. */
public final class MapChains {
    private MapChains() {}

    public static Producer<Amount> oneMap(Producer<Amount> amounts) {
        return amounts.map(Touches::all);
    }

    public static Producer<Amount> tenMaps(Producer<Amount> amounts) {
        return amounts.map(amount -> Touches.add(amount, 7))
                .map(amount -> Touches.scale(amount, 3))
                .map(amount -> Touches.add(amount, 11))
                .map(amount -> Touches.flip(amount, 0x55))
                .map(amount -> Touches.mask(amount, 0xfff))
                .map(amount -> Touches.add(amount, 13))
                .map(amount -> Touches.scale(amount, 5))
                .map(amount -> Touches.flip(amount, 0x2a))
                .map(amount -> Touches.add(amount, 17))
                .map(amount -> Touches.mask(amount, 0x3ff));
    }
}
