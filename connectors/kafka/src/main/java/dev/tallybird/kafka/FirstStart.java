package dev.tallybird.kafka;

import dev.tallybird.source.Position;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Where a job began in each partition that the topic then had. It is stored as the mark of a partition of its own, since one that
 * stays empty never gets a position. Without it, what such a partition gained and lost while the job was down would pass unnoticed.
 */
record FirstStart(String topicId, List<Long> offsets) {
    private static final String VERSION = "s1";

    static String partitionOf(String topic) {
        return topic + "@start";
    }

    static FirstStart parse(String mark) {
        String[] fields = Mark.fieldsOf(mark, VERSION);
        return new FirstStart(
                fields[1], Arrays.stream(fields).skip(2).map(Long::valueOf).toList());
    }

    /** A partition that was added later is needed from its very first offset. */
    long offsetOf(int partition) {
        return partition < offsets.size() ? offsets.get(partition) : 0;
    }

    Position position() {
        return new Position(
                1,
                offsets.stream()
                        .map(String::valueOf)
                        .collect(Collectors.joining(":", VERSION + ":" + topicId + ":", "")));
    }
}
