package dev.tallybird.redis;

import java.io.Serializable;

/** A server's address. */
record Node(String host, int port) implements Serializable {
    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
