package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Position;

/**
 * What a position in a partition says besides its offset.
 *
 * @param first the offset at which the job began
 * @param records how many were read since then, which a replay must find again
 * @param leaderEpoch lets the broker tell whether the log was cut back and has grown again; or {@link #NO_EPOCH}
 * @param behindSince the timestamp reached if more records were waiting, or else {@link #AT_HEAD}
 */
record Mark(String topicId, long first, long records, int leaderEpoch, long behindSince) {
    static final int NO_EPOCH = -1;
    static final long AT_HEAD = -1;
    private static final String VERSION = "k1";

    static Mark atStart(String topicId, long first, boolean atHead) {
        return new Mark(topicId, first, 0, NO_EPOCH, atHead ? AT_HEAD : 0);
    }

    static Mark parse(String text) {
        String[] fields = fieldsOf(text, VERSION);
        return new Mark(
                fields[1],
                Long.parseLong(fields[2]),
                Long.parseLong(fields[3]),
                Integer.parseInt(fields[4]),
                Long.parseLong(fields[5]));
    }

    static String[] fieldsOf(String text, String version) {
        String[] fields = text.split(":", -1);
        if (!fields[0].equals(version)) {
            throw new TallybirdException("a stored Kafka position has format version '" + fields[0]
                    + "', but this Tallybird reads '" + version + "'");
        }
        return fields;
    }

    Position at(long offset) {
        return new Position(
                offset, VERSION + ":" + topicId + ":" + first + ":" + records + ":" + leaderEpoch + ":" + behindSince);
    }
}
