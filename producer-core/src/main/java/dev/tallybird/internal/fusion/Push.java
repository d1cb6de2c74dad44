package dev.tallybird.internal.fusion;

/** Takes the values of a stream. The time rides beside each, so nothing is wrapped. */
interface Push<T> {
    void accept(T value, long time);
}
