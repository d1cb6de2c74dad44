package dev.tallybird.cell;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** A cell as plain values, for tests. The key is in hexadecimal, which sorts as its unsigned bytes do. */
public record Cell(String key, long tag, String value) {
    public static final Comparator<Cell> ORDER = Comparator.comparing(Cell::key).thenComparingLong(Cell::tag);

    public static byte[] block(List<Cell> cells) {
        var out = new ByteWriter();
        for (Cell cell : cells) {
            Codecs.bytes().write(HexFormat.of().parseHex(cell.key), out);
            out.writeLong(cell.tag);
            Codecs.bytes().write(Codecs.string().encode(cell.value), out);
        }
        return out.toByteArray();
    }

    static CellCursor cursor(List<Cell> cells) {
        return new BlockCursor(block(cells));
    }

    static List<Cell> drain(CellCursor cursor) {
        var cells = new ArrayList<Cell>();
        while (cursor.advance()) {
            cells.add(new Cell(
                    HexFormat.of().formatHex(cursor.copyKey()),
                    cursor.tag(),
                    Codecs.string().read(cursor.value(new ByteReader()))));
        }
        return cells;
    }
}
