package dev.tallybird.internal.plan;

/** Which side of a hybrid service a plan takes. */
public enum Layer {
    BATCH,
    ONLINE
}
