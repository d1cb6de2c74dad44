package dev.tallybird.store;

import java.util.Optional;

/**
 * A key's value, and where it came from.
 *
 * @param offline the key's total in the newest version
 * @param online the sum of its online cells after that version
 * @param total the two added up; absent only if both are
 */
public record Reading<K, V>(K key, Optional<V> offline, Optional<V> online, Optional<V> total, Coverage coverage) {}
