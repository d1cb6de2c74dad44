package dev.tallybird.bench.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.bench.workloads.Request;
import dev.tallybird.bench.workloads.Span;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/** The parsing loops of the commutative workloads. */
final class SumScan {
    private SumScan() {}

    static FlatTable scan(Workload workload, Path file, Span span) throws IOException {
        try (var cursor = new Cursor(file, span)) {
            return switch (workload) {
                case A -> words(cursor);
                case B -> amounts(cursor);
                case C -> requests(cursor);
                case E -> labels(cursor);
                default -> throw workload.unsupported();
            };
        }
    }

    private static FlatTable words(Cursor cursor) throws IOException {
        var table = new FlatTable(false);
        while (cursor.hasLine()) {
            int start = cursor.position;
            table.add(cursor.bytes, start, cursor.passBlank() - start, 1);
        }
        return table.flush();
    }

    private static FlatTable amounts(Cursor cursor) throws IOException {
        var table = new FlatTable(false);
        while (cursor.hasLine()) {
            table.add(cursor.number(), cursor.number());
        }
        return table.flush();
    }

    private static FlatTable labels(Cursor cursor) throws IOException {
        var table = new FlatTable(false);
        while (cursor.hasLine()) {
            int start = cursor.position;
            table.add(cursor.bytes, start, cursor.passBlank() - start, cursor.number());
        }
        return table.flush();
    }

    private static FlatTable requests(Cursor cursor) throws IOException {
        var table = new FlatTable(true);
        byte[] bytes = cursor.bytes;
        ByteBuffer key = ByteBuffer.allocate(1 << 12);
        byte[] lastStamp = new byte["01/Mar/2024:00".length()];
        byte[] hour = {};
        while (cursor.hasLine()) {
            int stamp = cursor.pass('[') + 1;
            if (!Arrays.equals(lastStamp, 0, lastStamp.length, bytes, stamp, stamp + lastStamp.length)) {
                System.arraycopy(bytes, stamp, lastStamp, 0, lastStamp.length);
                long time = Request.time(new String(lastStamp, UTF_8) + ":00:00", 0);
                hour = ("\t" + time / Workload.HOUR).getBytes(UTF_8);
            }
            cursor.pass('"');
            int path = cursor.passBlank() + 1;
            key.clear().put(bytes, path, cursor.passBlank() - path).put((byte) '\t');
            int status = cursor.passBlank() + 1;
            key.put(bytes, status, cursor.passBlank() - status).put(hour);
            table.add(key.array(), 0, key.position(), cursor.number());
            cursor.pass('\n');
        }
        return table.flush();
    }
}
