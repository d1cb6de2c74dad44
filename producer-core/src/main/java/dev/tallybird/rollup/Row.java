package dev.tallybird.rollup;

/** The answer for one key in one window. */
public record Row<K, R>(K key, Window window, R answer) {}
