package dev.tallybird.cluster;

import java.util.HashSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells which of a connection's requests is a commit. A request comes as text with one character for each byte. */
final class Commits {
    private static final String POSTGRES_COMMIT = "with won as";
    private static final Pattern POSTGRES_PREPARE = Pattern.compile("(S_\\d+\\x00)[^\\x00]*" + POSTGRES_COMMIT);
    private static final String KAFKA_END_TRANSACTION = "\0" + (char) 26;

    private Commits() {}

    static Predicate<String> redis() {
        return request -> request.contains("\r\nEXEC\r\n");
    }

    /** Once a statement is prepared, the driver sends only its name. */
    static Predicate<String> postgres() {
        var names = new HashSet<String>();
        return request -> {
            POSTGRES_PREPARE.matcher(request).results().forEach(match -> names.add(match.group(1)));
            return request.contains(POSTGRES_COMMIT) || names.stream().anyMatch(request::contains);
        };
    }

    /** A request starts with its length in four bytes, and its kind in two. */
    static Predicate<String> kafka() {
        return request -> request.startsWith("\0\0\0" + (char) (request.length() - 4) + KAFKA_END_TRANSACTION);
    }
}
