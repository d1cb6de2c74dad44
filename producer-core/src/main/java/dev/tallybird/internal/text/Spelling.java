package dev.tallybird.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds the word that a user probably meant. */
public final class Spelling {
    private static final int MAX_LENGTH = 200;

    private Spelling() {}

    /** A question such as {@code " (did you mean 'words'?)"}, or nothing if no known word is close. */
    public static String suggestion(String given, Collection<String> known) {
        if (given.length() > MAX_LENGTH) {
            return "";
        }
        return known.stream()
                .min(Comparator.comparingInt(word -> distance(given, word)))
                .filter(word -> distance(given, word) <= Math.max(given.length(), word.length()) / 2)
                .map(word -> " (did you mean '" + word + "'?)")
                .orElse("");
    }

    /** The fewest letters to add, drop or replace, whatever their case. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.regionMatches(true, i, to, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], row[j + 1]));
            }
        }
        return row[to.length()];
    }
}
