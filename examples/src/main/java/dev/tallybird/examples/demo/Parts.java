package dev.tallybird.examples.demo;

/** A page's hits in each layer, and in all. */
record Parts(long batch, long live, long total) {
    Parts plus(Parts other) {
        return new Parts(batch + other.batch, live + other.live, total + other.total);
    }
}
