package dev.tallybird.bench.harness;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** A summary of result rows that does not depend on their order. */
final class Digest {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private long rows;
    private long sum;

    void add(String row) {
        rows++;
        sum += HASHER.hashCharsToLong(row);
    }

    @Override
    public String toString() {
        return rows + " rows with checksum " + Long.toHexString(sum);
    }
}
