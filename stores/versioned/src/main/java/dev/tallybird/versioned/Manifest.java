package dev.tallybird.versioned;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.Progress;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that makes up one version.
 *
 * @param layers oldest first, each with its parts in the order of their places
 */
record Manifest(
        long number, Map<String, String> signature, Instant publishedAt, List<List<Part>> layers, Progress progress) {
    private static final long MAGIC = 0x54414C4C594D414EL; // TALLYMAN
    private static final long FORMAT = 1;

    /** A part's name within the store, and its length in bytes. */
    record Part(String file, long size) {}

    static List<Part> layerOf(Directory directory, List<String> files) throws IOException {
        var layer = new ArrayList<Part>();
        for (String file : files) {
            layer.add(new Part(file, directory.size(file)));
        }
        return layer;
    }

    static long sizeOf(List<Part> layer) {
        return layer.stream().mapToLong(Part::size).sum();
    }

    Set<String> files() {
        var files = new HashSet<String>();
        for (List<Part> layer : layers) {
            for (Part part : layer) {
                files.add(part.file());
            }
        }
        return files;
    }

    byte[] toBytes() {
        var out = new ByteWriter();
        out.writeFixedLong(MAGIC);
        out.writeFixedLong(FORMAT);
        out.writeLong(number);
        out.writeLong(signature.size());
        for (Map.Entry<String, String> entry : signature.entrySet()) {
            out.writeString(entry.getKey());
            out.writeString(entry.getValue());
        }
        out.writeLong(publishedAt.toEpochMilli());
        out.writeLong(layers.size());
        for (List<Part> layer : layers) {
            out.writeLong(layer.size());
            for (Part part : layer) {
                out.writeString(part.file());
                out.writeLong(part.size());
            }
        }
        byte[] progressBytes = progress.toBytes();
        out.writeLong(progressBytes.length);
        out.writeBytes(progressBytes);
        out.writeFixedLong(Checksum.of(out.array(), 0, out.size()));
        return out.toByteArray();
    }

    static Manifest fromBytes(byte[] bytes, Directory directory, String name) {
        var in = new ByteReader(bytes);
        if (bytes.length < 3 * Long.BYTES || in.readFixedLong() != MAGIC) {
            throw directory.damaged(name, "is not a manifest");
        }
        directory.requireFormat(name, in.readFixedLong(), FORMAT);
        int end = bytes.length - Long.BYTES;
        if (new ByteReader().reset(bytes, end, Long.BYTES).readFixedLong() != Checksum.of(bytes, 0, end)) {
            throw directory.damaged(name, "fails its checksum");
        }
        long number = in.readLong();
        var signature = new LinkedHashMap<String, String>();
        for (int left = in.readCount(); left > 0; left--) {
            signature.put(in.readString(), in.readString());
        }
        Instant publishedAt = Instant.ofEpochMilli(in.readLong());
        var layers = new ArrayList<List<Part>>();
        for (int layersLeft = in.readCount(); layersLeft > 0; layersLeft--) {
            var layer = new ArrayList<Part>();
            for (int left = in.readCount(); left > 0; left--) {
                layer.add(new Part(in.readString(), in.readLong()));
            }
            layers.add(layer);
        }
        return new Manifest(number, signature, publishedAt, layers, Progress.fromBytes(in.readBytes(in.readCount())));
    }
}
