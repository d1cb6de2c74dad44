package dev.tallybird.rocksdb;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** Loads RocksDB. Left alone, it deletes its extracted library only on a clean exit, so each kill would leave a copy. */
final class NativeLibrary {
    private static boolean loaded;

    private NativeLibrary() {}

    static synchronized void load() throws IOException {
        if (loaded) {
            return;
        }
        File folder = Files.createTempDirectory("tallybird-rocksdb").toFile();
        try {
            NativeLibraryLoader.getInstance().loadLibrary(folder.getPath());
            RocksDB.loadLibrary();
            loaded = true;
        } finally {
            for (File file : Objects.requireNonNull(folder.listFiles())) {
                file.delete();
            }
            folder.delete();
        }
    }
}
