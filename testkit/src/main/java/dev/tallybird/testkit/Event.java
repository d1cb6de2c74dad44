package dev.tallybird.testkit;

import java.io.Serializable;

record Event(long time, String key, long amount) implements Serializable {}
