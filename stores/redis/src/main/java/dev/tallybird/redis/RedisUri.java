package dev.tallybird.redis;

import dev.tallybird.TallybirdException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a URI says. It may hold a password, so no error repeats it. */
record RedisUri(Place place, Access access) {
    private static final int DEFAULT_PORT = 6379;
    private static final int MAX_PORT = 65_535;

    @SuppressWarnings("UnusedException") // Its message has the whole URI.
    static RedisUri parse(String text) {
        URI uri;
        try {
            uri = new URI(text).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw refusal(e.getReason());
        }
        boolean tls = "rediss".equals(uri.getScheme());
        if (!tls && !"redis".equals(uri.getScheme())) {
            throw refusal("it must start with redis:// or rediss://");
        }
        if (uri.getHost() == null || uri.getPort() > MAX_PORT) {
            throw refusal("it lacks a host, or its port is out of range");
        }
        if (!uri.getPath().matches("(/\\d{0,9})?") || uri.getQuery() != null || uri.getFragment() != null) {
            throw refusal("only a database number may follow the port");
        }
        var node = new Node(uri.getHost().replaceAll("[\\[\\]]", ""), uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort());
        int database =
                uri.getPath().length() > 1 ? Integer.parseInt(uri.getPath().substring(1)) : 0;
        return new RedisUri(
                new Place(node, database, "default"),
                signIn(new Access(tls, null, null, null, List.of()), uri.getUserInfo()));
    }

    private static Access signIn(Access access, @Nullable String userInfo) {
        if (userInfo == null) {
            return access;
        }
        int colon = userInfo.indexOf(':');
        // Clients disagree on whether a lone word is the user or the password.
        if (colon < 0) {
            throw refusal("a colon must come before the password");
        }
        return (colon == 0 ? access : access.withUser(userInfo.substring(0, colon)))
                .withPassword(new Password.Given(userInfo.substring(colon + 1)));
    }

    private static TallybirdException refusal(String reason) {
        return new TallybirdException(
                "a Redis URI is not valid: " + reason
                        + ". The form is redis://[[user]:password@]host[:port][/database], with special characters percent-encoded");
    }
}
