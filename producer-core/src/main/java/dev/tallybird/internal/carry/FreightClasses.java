package dev.tallybird.internal.carry;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Writes and resolves references to records and enums: a fingerprint and a name, or half a fingerprint alone. */
final class FreightClasses {
    private final boolean named;
    private final Map<Class<?>, FreightClass> written = new HashMap<>();
    private final Map<Long, FreightClass> byId = new HashMap<>();

    FreightClasses(boolean named) {
        this.named = named;
    }

    FreightClass write(Class<?> type, ByteWriter out) {
        FreightClass known = written.get(type);
        if (known == null) {
            known = register(type);
            written.put(type, known);
        }
        out.writeFixedLong(known.fingerprint());
        if (named) {
            Codecs.bytes().write(known.name(), out);
        } else {
            out.truncate(out.size() - Integer.BYTES);
        }
        return known;
    }

    FreightClass read(ByteReader in) {
        return named ? readNamed(in) : readShort(in);
    }

    Set<String> written() {
        var names = new TreeSet<String>();
        written.keySet().forEach(type -> names.add(type.getName()));
        return names;
    }

    FreightClass learn(String name) {
        Class<?> type;
        try {
            type = Class.forName(name, false, Carrier.classLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new TallybirdException("a serialized value needs the class " + name + ", which cannot be loaded", e);
        }
        if (!type.isRecord() && !type.isEnum()) {
            throw changed(name);
        }
        return register(type);
    }

    private FreightClass readNamed(ByteReader in) {
        long fingerprint = in.readFixedLong();
        FreightClass known = byId.get(fingerprint);
        if (known != null) {
            in.skip(in.readCount());
            return known;
        }
        String name = new String(Codecs.bytes().read(in), StandardCharsets.UTF_8);
        known = learn(name);
        if (known.fingerprint() != fingerprint) {
            throw changed(name);
        }
        return known;
    }

    private FreightClass readShort(ByteReader in) {
        long id = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            id = id << 8 | in.readByte();
        }
        FreightClass known = byId.get(id);
        if (known == null) {
            throw new Refusal("its class is not among those that the writers reported, or differs between tasks");
        }
        return known;
    }

    private FreightClass register(Class<?> type) {
        var fresh = new FreightClass(type);
        FreightClass earlier = byId.putIfAbsent(named ? fresh.fingerprint() : fresh.fingerprint() >>> 32, fresh);
        if (earlier != null && earlier.type() != type) {
            throw new TallybirdException("the classes " + earlier.type().getName() + " and " + type.getName()
                    + " have the same id in a shuffle; rename one of them");
        }
        return earlier == null ? fresh : earlier;
    }

    private static TallybirdException changed(String name) {
        return new TallybirdException("the components of " + name + " have changed since a value of it was written;"
                + " restore the class until the waiting values are read, and give the new form another name");
    }
}
