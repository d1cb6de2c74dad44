package dev.tallybird.jdbc;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/**
 * A key as its columns hold it. An index entry has room for about 2,700 bytes, so the index has the key's head and a digest of its
 * tail. A key that fits in its head has neither tail nor digest.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StoredKey(byte[] head, byte[] digest, byte[] tail) {
    static final byte[] NOTHING = {};

    private static final int HEAD_BYTES = 1024;

    static StoredKey of(byte[] key) {
        if (key.length <= HEAD_BYTES) {
            return new StoredKey(key, NOTHING, NOTHING);
        }
        byte[] tail = Arrays.copyOfRange(key, HEAD_BYTES, key.length);
        try {
            return new StoredKey(
                    Arrays.copyOf(key, HEAD_BYTES),
                    MessageDigest.getInstance("SHA-256").digest(tail),
                    tail);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    static byte[] join(byte[] head, byte[] tail) {
        if (tail.length == 0) {
            return head;
        }
        byte[] key = Arrays.copyOf(head, head.length + tail.length);
        System.arraycopy(tail, 0, key, head.length, tail.length);
        return key;
    }

    /** Bytes that sort after every head. */
    static byte[] beyondAll() {
        var bytes = new byte[HEAD_BYTES + 1];
        Arrays.fill(bytes, (byte) 0xFF);
        return bytes;
    }
}
