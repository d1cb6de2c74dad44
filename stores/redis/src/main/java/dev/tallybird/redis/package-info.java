/** The online store in Redis: a hash for each shard, which the writer adds to and commits in a transaction. */
@NullMarked
package dev.tallybird.redis;

import org.jspecify.annotations.NullMarked;
