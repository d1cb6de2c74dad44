package dev.tallybird.cli;

import java.util.ArrayList;
import java.util.List;

/** Fields separated by tabs, with the tabs, line breaks and backslashes inside them escaped. */
final class TabSeparated {
    private static final String SPECIAL = "\t\n\r\\";
    private static final String ESCAPED = "tnr\\";

    private TabSeparated() {}

    static void append(List<String> fields, StringBuilder line) {
        for (int i = 0; i < fields.size(); i++) {
            if (i > 0) {
                line.append('\t');
            }
            appendField(fields.get(i), line);
        }
    }

    /** Undoes {@link #append}. A backslash that starts no escape stands for itself. */
    static List<String> split(String line) {
        var fields = new ArrayList<String>();
        var field = new StringBuilder();
        int next = 0;
        while (next < line.length()) {
            char character = line.charAt(next++);
            int escape = character == '\\' && next < line.length() ? ESCAPED.indexOf(line.charAt(next)) : -1;
            if (escape >= 0) {
                field.append(SPECIAL.charAt(escape));
                next++;
            } else if (character == '\t') {
                fields.add(field.toString());
                field.setLength(0);
            } else {
                field.append(character);
            }
        }
        fields.add(field.toString());
        return fields;
    }

    private static void appendField(String field, StringBuilder line) {
        int copied = 0;
        for (int i = 0; i < field.length(); i++) {
            char character = field.charAt(i);
            int special = character > '\r' && character != '\\' ? -1 : SPECIAL.indexOf(character);
            if (special >= 0) {
                line.append(field, copied, i).append('\\').append(ESCAPED.charAt(special));
                copied = i + 1;
            }
        }
        line.append(copied == 0 ? field : field.substring(copied));
    }
}
