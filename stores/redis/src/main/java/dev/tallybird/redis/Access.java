package dev.tallybird.redis;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to get in.
 *
 * @param trusted certificates in PEM form, or null for the JVM's
 */
record Access(
        boolean tls,
        @Nullable String trusted,
        @Nullable String user,
        @Nullable Password password,
        List<Node> otherNodes)
        implements Serializable {
    Access trusting(String certificates) {
        return new Access(tls, certificates, user, password, otherNodes);
    }

    Access withUser(String other) {
        return new Access(tls, trusted, other, password, otherNodes);
    }

    Access withPassword(Password other) {
        return new Access(tls, trusted, user, other, otherNodes);
    }

    Access withOtherNodes(List<Node> nodes) {
        return new Access(tls, trusted, user, password, List.copyOf(nodes));
    }
}
