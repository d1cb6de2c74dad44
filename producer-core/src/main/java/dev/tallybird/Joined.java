package dev.tallybird;

import java.util.Optional;

/** A stream's value, and what a service holds for its key, if anything. */
public record Joined<V, W>(V value, Optional<W> match) {}
