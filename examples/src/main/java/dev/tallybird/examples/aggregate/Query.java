package dev.tallybird.examples.aggregate;

import dev.tallybird.examples.cells.Cells;
import dev.tallybird.files.CsvRow;
import dev.tallybird.files.CsvRowParser;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that an aggregation reads, and how it reads their cells. */
record Query(
        List<String> keys, @Nullable String sum, @Nullable String time, Cells cells)
        implements CsvRowParser<Query.Row> {
    /** Spells out the query. A store refuses another name, so two queries are never added together. */
    String storeName() {
        return "aggregate --key " + String.join(",", keys) + (sum == null ? "" : " --sum " + sum)
                + (time == null ? "" : " --time " + time)
                + (cells.zone().equals(ZoneOffset.UTC) ? "" : " --zone " + cells.zone());
    }

    @Override
    public List<String> columns() {
        var columns = new ArrayList<>(keys);
        if (sum != null) {
            columns.add(sum);
        }
        if (time != null) {
            columns.add(time);
        }
        return columns;
    }

    @Override
    public Row parse(CsvRow row) {
        var key = new String[keys.size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = row.get(i);
        }
        BigDecimal amount = sum == null ? BigDecimal.ZERO : amount(sum, row.get(key.length), row);
        long millis = time == null ? 0 : cells.millis(time, row.get(key.length + (sum == null ? 0 : 1)));
        return new Row(Arrays.asList(key), amount, millis);
    }

    private BigDecimal amount(String column, String cell, CsvRow row) {
        String text = cell.strip();
        return text.isEmpty() || text.equals("NA") ? BigDecimal.ZERO : cells.number(column, cell, row);
    }

    /** What a query needs of one row. */
    record Row(List<String> key, BigDecimal amount, long time) {}
}
