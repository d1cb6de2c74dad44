package dev.tallybird.rocksdb;

import dev.tallybird.StoreSchema;
import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;

/** What is fixed when a store is created. It is a file beside the database, and the store exists once it does. */
record Descriptor(int shards, Map<String, String> signature) {
    private static final String FILE = "descriptor";
    private static final long MAGIC = 0x54414C4C59524442L; // TALLYRDB
    private static final long FORMAT = 1;

    static Optional<Descriptor> read(Path directory) throws IOException {
        Path file = directory.resolve(FILE);
        if (Files.isRegularFile(directory)) {
            throw new TallybirdException("cannot keep a RocksDB store at " + directory + ": it is not a directory");
        }
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        byte[] bytes = Files.readAllBytes(file);
        var in = new ByteReader(bytes);
        if (bytes.length < 3 * Long.BYTES || in.readFixedLong() != MAGIC) {
            throw Database.damaged(directory, "its descriptor is something else");
        }
        long format = in.readFixedLong();
        if (format != FORMAT) {
            throw new TallybirdException("cannot read the store at " + directory + ": it has format version " + format
                    + ", and this release reads version " + FORMAT);
        }
        int end = bytes.length - Long.BYTES;
        if (new ByteReader().reset(bytes, end, Long.BYTES).readFixedLong() != checksum(bytes, end)) {
            throw Database.damaged(directory, "its descriptor fails its checksum");
        }
        int shards = (int) in.readLong();
        var signature = new LinkedHashMap<String, String>();
        for (int left = in.readCount(); left > 0; left--) {
            signature.put(in.readString(), in.readString());
        }
        return Optional.of(new Descriptor(shards, signature));
    }

    /** Only the holder of the database's lock may call this. */
    void write(Path directory) throws IOException {
        var out = new ByteWriter();
        out.writeFixedLong(MAGIC);
        out.writeFixedLong(FORMAT);
        out.writeLong(shards);
        out.writeLong(signature.size());
        for (Map.Entry<String, String> entry : signature.entrySet()) {
            out.writeString(entry.getKey());
            out.writeString(entry.getValue());
        }
        out.writeFixedLong(checksum(out.array(), out.size()));
        Path draft = directory.resolve(FILE + ".draft");
        try (var file = new FileOutputStream(draft.toFile())) {
            file.write(out.array(), 0, out.size());
            file.getFD().sync();
        }
        Files.move(draft, directory.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        try (var folder = FileChannel.open(directory)) {
            folder.force(true);
        }
    }

    void requireWritableAs(StoreSchema<?, ?> schema, int wantedShards, Path directory) {
        schema.requireSignature(signature, directory.toString());
        if (shards != wantedShards) {
            throw new TallybirdException("the store at " + directory + " has " + shards + " shards, not " + wantedShards
                    + ". Use withShards(" + shards + "), or another location");
        }
    }

    private static long checksum(byte[] bytes, int length) {
        var checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return checksum.getValue();
    }
}
