package dev.tallybird.storm.internal.protocol;

/** A rule of the protocol that a simulation can do without, to show that it would notice. */
enum Rule {
    /** A commit takes effect only if the shard's token is unchanged. */
    CHECK_THE_TOKEN,
    /** Values and positions are committed in one step. */
    COMMIT_ATOMICALLY,
    /** Each run of a chunk marks its blocks as its own. */
    TELL_EXECUTIONS_APART,
    /** The last block says how many came before it. */
    COUNT_THE_BLOCKS,
    /** A shard hears of a chunk that has nothing for it. */
    SEND_EMPTY_BLOCKS,
    /** An outbox entry is read only once no crash can take it back. */
    SYNC_BEFORE_RELAYING
}
