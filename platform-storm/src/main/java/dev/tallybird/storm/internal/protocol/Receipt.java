package dev.tallybird.storm.internal.protocol;

/** Answers for one delivered block. A chunk is acknowledged when all its blocks are, and fails when any does. */
public interface Receipt {
    void ack();

    void fail();
}
