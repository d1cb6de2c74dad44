package dev.tallybird.rollup;

import java.io.Serializable;

/** The key under which a rollup stores the sum of one of a key's windows. */
public record Windowed<K>(K key, Window window) implements Serializable {}
