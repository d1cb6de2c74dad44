package dev.tallybird.internal.carry;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries stream values that have no codec across a shuffle. Each value delimits itself, and values may be read in any
 * order. Owned by one thread, whose context class loader supplies the classes.
 *
 * <p>A value is a tree: a part that it holds twice comes back as two copies. An ordinary collection comes back with its
 * order, as a class that any field which held the original accepts.
 */
public final class Freight {
    static final int MAX_DEPTH = 500;
    private static final int VERSION = 1;

    private final boolean selfContained;
    private final boolean durable;
    private final FreightClasses classes;
    private final Map<Class<?>, FreightKind> kinds = new HashMap<>();
    private @Nullable Packer packer;
    private int depth;

    private Freight(boolean selfContained, boolean durable) {
        this.selfContained = selfContained;
        this.durable = durable;
        this.classes = new FreightClasses(selfContained);
    }

    /** Writes each class as a short id, the same in every task. A reader must first {@link #learn} the classes. */
    public static Freight compact() {
        return new Freight(false, false);
    }

    /** Writes values that need no dictionary. It also reads what {@link #durable} wrote. */
    public static Freight selfContained() {
        return new Freight(true, false);
    }

    /** Writes self-contained values that later releases can read, and refuses those that would need Kryo. */
    public static Freight durable() {
        return new Freight(true, true);
    }

    /**
     * Appends a value, or nothing if it fails.
     *
     * @throws TallybirdException naming the class that cannot be carried
     */
    public void write(Object value, ByteWriter out) {
        int start = out.size();
        depth = 0;
        try {
            if (selfContained) {
                out.writeByte(VERSION);
            }
            writePart(value, out);
        } catch (RuntimeException e) {
            out.truncate(start);
            throw e;
        }
    }

    /**
     * Reads the next value.
     *
     * @throws TallybirdException if the bytes are damaged, or a class is missing or has changed
     */
    public Object read(ByteReader in) {
        depth = 0;
        try {
            int version = selfContained ? in.readByte() : VERSION;
            if (version != VERSION) {
                throw new Refusal("it has format version " + version + ", and this release reads " + VERSION);
            }
            return requireNonNull(readPart(in));
        } catch (TallybirdException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new TallybirdException("a serialized value cannot be rebuilt: " + Refusal.reason(e), e);
        }
    }

    /** The classes that the values written so far refer to. */
    public Set<String> classNames() {
        return classes.written();
    }

    /**
     * Takes in the {@link #classNames} of the writers whose values are to be read.
     *
     * @throws TallybirdException if a class is missing, or two have the same id
     */
    public void learn(Collection<String> classNames) {
        classNames.forEach(classes::learn);
    }

    @SuppressWarnings("EnumOrdinal") // A test pins the tags.
    void writePart(@Nullable Object value, ByteWriter out) {
        FreightKind kind = value == null ? FreightKind.NULL : kindOf(value.getClass());
        out.writeByte(kind.ordinal());
        if (value != null) {
            descend();
            kind.write(value, out, this);
            depth--;
        }
    }

    @Nullable
    Object readPart(ByteReader in) {
        FreightKind kind = FreightKind.tagged(in.readByte());
        if (kind == FreightKind.NULL) {
            return null;
        }
        descend();
        Object value = kind.read(in, this);
        depth--;
        return value;
    }

    FreightClasses classes() {
        return classes;
    }

    Packer packer() {
        if (durable) {
            throw new Refusal("it was not written to be stored");
        }
        if (packer == null) {
            packer = Carrier.packer();
        }
        return packer;
    }

    private FreightKind kindOf(Class<?> type) {
        FreightKind kind = kinds.get(type);
        if (kind == null) {
            kind = FreightKind.of(type);
            if (durable && kind == FreightKind.PACKED) {
                throw new TallybirdException("a " + type.getTypeName() + " cannot wait in a store; use a record of"
                        + " String, long, int, double, boolean, BigDecimal, Instant, byte[], enums, Optional, ordinary"
                        + " lists, sets and maps, and other such records");
            }
            kinds.put(type, kind);
        }
        return kind;
    }

    private void descend() {
        if (++depth > MAX_DEPTH) {
            throw new TallybirdException(
                    "a value is nested more than " + MAX_DEPTH + " deep, or holds itself; keep a long chain in a list");
        }
    }
}
