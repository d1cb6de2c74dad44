package dev.tallybird.internal.plan;

import dev.tallybird.source.Source;

/** A job's source, the id under which stores know it, and the step that reads it. */
public record Origin(String id, Source<?> source, Step step) {}
