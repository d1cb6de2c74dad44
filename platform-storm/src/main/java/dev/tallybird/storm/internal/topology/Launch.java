package dev.tallybird.storm.internal.topology;

import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.storm.internal.protocol.JobSpec;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What Storm carries to every task. It is in the serialized topology, and never in the configuration, which Storm shows.
 *
 * @param monitorId null on a remote cluster
 * @param skipCommand the launcher's command that skips a record, without the halt's id; or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Launches are never compared.
public record Launch(byte[] packedSpec, @Nullable String monitorId, String skipCommand) implements Serializable {
    public static Launch of(JobSpec spec, @Nullable String monitorId, String skipCommand) {
        return new Launch(Carrier.pack(spec), monitorId, skipCommand);
    }
}
