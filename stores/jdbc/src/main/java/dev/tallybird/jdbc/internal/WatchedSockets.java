package dev.tallybird.jdbc.internal;

import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes the driver's sockets, and hands them to the thread that connects. Only closing the plain socket ends a write to a frozen
 * server: a write has no time-out, and closing a TLS socket waits for it.
 */
public final class WatchedSockets extends SocketFactory {
    private static final ThreadLocal<Socket> LATEST = new ThreadLocal<>();

    public WatchedSockets() {}

    /** The socket that this thread made last, if it has not been taken. */
    public static @Nullable Socket take() {
        Socket socket = LATEST.get();
        LATEST.remove();
        return socket;
    }

    @Override
    public Socket createSocket() {
        var socket = new Socket();
        LATEST.set(socket);
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw unused();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw unused();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw unused();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw unused();
    }

    private static UnsupportedOperationException unused() {
        return new UnsupportedOperationException("the driver connects its sockets itself");
    }
}
