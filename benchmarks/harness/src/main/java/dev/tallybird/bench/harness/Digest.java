package dev.tallybird.bench.harness;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A summary of result rows that does not depend on their order. */
final class Digest {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private long rows;
    private long sum;

    /** Digests the {@code part-} files of a folder. */
    static Digest ofResult(Path folder) throws IOException {
        var digest = new Digest();
        try (var parts = Files.newDirectoryStream(folder, "part-*")) {
            for (Path part : parts) {
                try (Stream<String> rows = Files.lines(part)) {
                    rows.forEach(digest::add);
                }
            }
        }
        return digest;
    }

    void add(String row) {
        rows++;
        sum += HASHER.hashCharsToLong(row);
    }

    @Override
    public String toString() {
        return rows + " rows with checksum " + Long.toHexString(sum);
    }
}
