package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import java.util.ArrayList;
import java.util.List;

/**
 * A row taken as the names of the columns.
 *
 * @param width the number of names without the blank ones at the end
 */
record CsvHeader(List<String> names, int width) {
    static CsvHeader of(CsvFields fields, String row) {
        fields.split(row);
        var names = new ArrayList<String>();
        for (int column = 0; column < fields.count(); column++) {
            names.add(fields.get(column));
        }
        return new CsvHeader(names, fields.width());
    }

    /** Refuses a row with too few or too many fields. */
    void requireFit(CsvFields row) {
        if (row.count() < width || row.width() > names.size()) {
            throw new TallybirdException("the row has " + row.count() + (row.count() == 1 ? " field" : " fields")
                    + ", but the header has " + names.size());
        }
    }

    List<String> missing(List<String> needed) {
        var missing = new ArrayList<String>();
        for (String name : needed) {
            if (matches(name).isEmpty()) {
                missing.add(name);
            }
        }
        return missing;
    }

    /** Where each name is, given that none is {@link #missing}. */
    int[] indexesOf(List<String> needed) {
        int[] indexes = new int[needed.size()];
        for (int i = 0; i < indexes.length; i++) {
            List<Integer> matches = matches(needed.get(i));
            if (matches.size() > 1) {
                throw new TallybirdException("the column '" + needed.get(i) + "' is ambiguous: it could be "
                        + String.join(
                                " or ",
                                matches.stream()
                                        .map(column -> "'" + names.get(column) + "' (column " + (column + 1) + ")")
                                        .toList()));
            }
            indexes[i] = matches.get(0);
        }
        return indexes;
    }

    private List<Integer> matches(String name) {
        var exact = new ArrayList<Integer>();
        var loose = new ArrayList<Integer>();
        for (int column = 0; column < names.size(); column++) {
            if (names.get(column).equals(name)) {
                exact.add(column);
            } else if (names.get(column).strip().equalsIgnoreCase(name.strip())) {
                loose.add(column);
            }
        }
        return exact.isEmpty() ? loose : exact;
    }
}
