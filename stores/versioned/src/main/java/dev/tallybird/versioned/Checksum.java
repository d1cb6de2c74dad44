package dev.tallybird.versioned;

import java.util.zip.CRC32C;

final class Checksum {
    private Checksum() {}

    static long of(byte[] bytes, int offset, int length) {
        var checksum = new CRC32C();
        checksum.update(bytes, offset, length);
        return checksum.getValue();
    }
}
