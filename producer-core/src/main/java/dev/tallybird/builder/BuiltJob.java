package dev.tallybird.builder;

import dev.tallybird.option.Options;
import dev.tallybird.producer.Tail;

/** What a builder reduces to, as in {@code StormPlatform.local(job.options()).plan(job.tail())}. */
public record BuiltJob(Tail tail, Options options) {}
