package dev.tallybird.bench.workloads;

/** The ten cheap steps of workload F. They do not commute, so the result shows one that is missed or out of turn. */
public final class Touches {
    private Touches() {}

    public static Amount all(Amount amount) {
        Amount half = mask(flip(add(scale(add(amount, 7), 3), 11), 0x55), 0xfff);
        return mask(add(flip(scale(add(half, 13), 5), 0x2a), 17), 0x3ff);
    }

    public static Amount add(Amount amount, long term) {
        return new Amount(amount.key(), amount.value() + term);
    }

    public static Amount scale(Amount amount, long factor) {
        return new Amount(amount.key(), amount.value() * factor);
    }

    public static Amount flip(Amount amount, long bits) {
        return new Amount(amount.key(), amount.value() ^ bits);
    }

    public static Amount mask(Amount amount, long bits) {
        return new Amount(amount.key(), amount.value() & bits);
    }
}
