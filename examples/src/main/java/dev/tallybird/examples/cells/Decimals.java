package dev.tallybird.examples.cells;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people and spreadsheets write them, by what is known of their decimal mark. */
enum Decimals {
    /** Takes whichever mark makes a number, and refuses a cell that makes two. */
    EVIDENT,
    POINT,
    COMMA;

    // An exact sum is as long as its widest term, so one absurd cell would slow every later addition. Any double fits.
    private static final int MOST_CHARACTERS = 400;
    private static final int MOST_PLACES = 400;

    private static final int DIGITS_IN_A_LONG = 18;

    /**
     * Reads a number.
     *
     * @param pointMayGroup whether the file comes from where 1.234 can mean 1234, as semicolons between fields suggest
     */
    BigDecimal parse(String text, boolean pointMayGroup) {
        boolean pointIsMark = this == POINT || (this == EVIDENT && !pointMayGroup);
        BigDecimal plain = plain(text, pointIsMark);
        return plain != null ? plain : spelledOut(text, pointIsMark);
    }

    /** The usual short number, read without a regular expression. */
    private static @Nullable BigDecimal plain(String text, boolean pointIsMark) {
        int length = text.length();
        int first = text.startsWith("-") ? 1 : 0;
        if (length == first || length > DIGITS_IN_A_LONG) {
            return null;
        }
        long digits = 0;
        int places = 0;
        for (int i = first; i < length; i++) {
            char character = text.charAt(i);
            if (character >= '0' && character <= '9') {
                digits = digits * 10 + (character - '0');
            } else if (character == '.' && pointIsMark && places == 0 && i < length - 1) {
                places = length - 1 - i;
            } else {
                return null;
            }
        }
        return BigDecimal.valueOf(first == 1 ? -digits : digits, places);
    }

    private BigDecimal spelledOut(String text, boolean pointIsMark) {
        if (text.length() > MOST_CHARACTERS) {
            throw new BadCell("is longer than the " + MOST_CHARACTERS + " characters that a number may have");
        }
        Matcher parts = Spellings.SIGNED.matcher(text.replace('\u2212', '-'));
        if (!parts.matches()) {
            throw new BadCell("is not a number");
        }
        String marks = (parts.group("before") + parts.group("after")).replaceAll("\\h", "");
        String sign = marks.replaceFirst("\\p{Sc}", "");
        if (!Spellings.SIGNS.matcher(sign).matches()
                || (sign.equals("()") && !parts.group("before").contains("("))) {
            throw new BadCell("is not a number");
        }
        BigDecimal magnitude = magnitude(parts.group("digits"), pointIsMark);
        String exponent = parts.group("exponent");
        if (exponent != null) {
            magnitude = magnitude.scaleByPowerOfTen(power(exponent));
        }
        if (magnitude.scale() > MOST_PLACES || magnitude.precision() - magnitude.scale() > MOST_PLACES) {
            throw outOfRange();
        }
        return sign.isEmpty() || sign.equals("+") ? magnitude : magnitude.negate();
    }

    private static int power(String exponent) {
        try {
            return Short.parseShort(exponent);
        } catch (NumberFormatException e) {
            throw outOfRange();
        }
    }

    private static BadCell outOfRange() {
        return new BadCell(
                "is out of range: a number may have " + MOST_PLACES + " digits on each side of its decimal mark");
    }

    private BigDecimal magnitude(String digits, boolean pointIsMark) {
        BigDecimal withPoint = this == COMMA ? null : read(digits, Spellings.WITH_POINT);
        if (withPoint != null && pointIsMark && digits.indexOf(',') < 0) {
            return withPoint;
        }
        BigDecimal withComma = this == POINT ? null : read(digits, Spellings.WITH_COMMA);
        if (withPoint == null) {
            if (withComma == null) {
                throw new BadCell("is not a number"
                        + (this == EVIDENT ? "" : " with a decimal " + (this == POINT ? "point" : "comma")));
            }
            return withComma;
        }
        if (withComma != null && withComma.compareTo(withPoint) != 0) {
            throw new BadCell("is ambiguous: it is " + withPoint + " with --decimal point, and " + withComma
                    + " with --decimal comma");
        }
        return withPoint;
    }

    private static @Nullable BigDecimal read(String digits, Pattern spelling) {
        Matcher parts = spelling.matcher(digits);
        if (!parts.matches()) {
            return null;
        }
        String fraction = parts.group("fraction");
        return new BigDecimal(
                "0" + parts.group("whole").replaceAll("\\D", "") + "." + (fraction == null ? "" : fraction));
    }

    /** Compiled only when a cell needs them. */
    private static final class Spellings {
        static final Pattern SIGNED = Pattern.compile("(?<before>[-+(\\p{Sc}\\h]*+)"
                + "(?<digits>[.,]?\\d(?:[\\d.,'\u2019\\h]*\\d)?[.]?)(?:[eE](?<exponent>[-+]?\\d+))?"
                + "(?<after>[-)\\p{Sc}\\h]*+)");

        /** Accountants put a negative amount in parentheses. */
        static final Pattern SIGNS = Pattern.compile("[-+]?|\\(\\)");

        static final Pattern WITH_POINT = spelling(',', '.');
        static final Pattern WITH_COMMA = spelling('.', ',');

        /** Digits come in threes or, in India, in twos before the last three. */
        private static Pattern spelling(char groupMark, char decimalMark) {
            String gap = "[" + groupMark + "'\u2019\\h]";
            return Pattern.compile("(?<whole>\\d*|[1-9]\\d{0,2}(?:" + gap + "\\d{3})+|[1-9]\\d?(?:" + gap + "\\d{2})+"
                    + gap + "\\d{3})(?:[" + decimalMark + "](?<fraction>\\d*))?");
        }
    }
}
