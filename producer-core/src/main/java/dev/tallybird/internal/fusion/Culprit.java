package dev.tallybird.internal.fusion;

import java.util.function.Supplier;

/** Knows which record a chain is working on, so that a failure can name it. */
final class Culprit {
    Supplier<String> place = () -> "";
}
