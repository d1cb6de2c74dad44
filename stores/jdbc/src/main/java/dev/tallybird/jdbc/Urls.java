package dev.tallybird.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.TallybirdException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes a JDBC URL apart. The driver quotes URLs in errors and logs, so it only ever gets one with no settings. Any part of a URL
 * that does not parse may be a password, so no refusal quotes one.
 */
final class Urls {
    private static final Pattern KIND = Pattern.compile("jdbc:(\\w{1,20}):");
    private static final Pattern URL =
            Pattern.compile("jdbc:postgresql://([^/?]+)/((?:[^/?@;&=%\\s]|%\\p{XDigit}{2}){1,200})(?:\\?(.*))?");
    private static final Pattern HOST = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::([1-9]\\d{0,4}))?");
    private static final int DEFAULT_PORT = 5432;
    private static final int MAX_PORT = 65_535;

    private Urls() {}

    static Server parse(String url) {
        Matcher kind = KIND.matcher(url);
        if (kind.lookingAt() && !kind.group(1).equals("postgresql")) {
            throw new TallybirdException("cannot keep a store in a '" + kind.group(1)
                    + "' database: the JDBC store needs PostgreSQL, at a URL that starts with jdbc:postgresql://");
        }
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw malformed();
        }
        Server server = Server.at("jdbc:postgresql://" + withPorts(parts.group(1)) + "/" + parts.group(2));
        String[] settings =
                parts.group(3) == null ? new String[0] : parts.group(3).split("&", -1);
        for (int i = 0; i < settings.length; i++) {
            if (!settings[i].isEmpty()) {
                server = withSetting(server, settings[i], i + 1);
            }
        }
        return server;
    }

    private static String withPorts(String hosts) {
        var joined = new StringJoiner(",");
        for (String text : hosts.split(",", -1)) {
            Matcher host = HOST.matcher(text);
            if (!host.matches()) {
                throw malformed();
            }
            int port = host.group(2) == null ? DEFAULT_PORT : Integer.parseInt(host.group(2));
            if (port > MAX_PORT) {
                throw malformed();
            }
            joined.add(host.group(1).toLowerCase(Locale.ROOT) + ":" + port);
        }
        return joined.toString();
    }

    private static Server withSetting(Server server, String setting, int number) {
        String[] sides = setting.split("=", 2);
        String place = "setting " + number + " in the URL of " + server;
        if (!Server.isProperty(sides[0])) {
            throw new TallybirdException(
                    place + " is not one of the driver's. Check its spelling, and write & in a value as %26");
        }
        try {
            return server.with(sides[0], sides.length == 1 ? "" : URLDecoder.decode(sides[1], UTF_8));
        } catch (IllegalArgumentException e) {
            throw new TallybirdException(place + " has a bad escape. Write % in a value as %25");
        }
    }

    private static TallybirdException malformed() {
        return new TallybirdException(
                "the URL of a PostgreSQL store must have the form"
                        + " jdbc:postgresql://host[:port]/database[?user=NAME&setting=value]. It is not shown, as it may hold a password");
    }
}
