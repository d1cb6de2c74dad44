/** A real Storm cluster for tests, and the network namespace that keeps it private. */
@NullMarked
package dev.tallybird.servers.storm;

import org.jspecify.annotations.NullMarked;
