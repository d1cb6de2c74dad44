package dev.tallybird.internal.carry;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The ways in which {@link Freight} writes a value. The ordinals are stored, so a new kind goes last. */
enum FreightKind {
    NULL(Void.class),
    STRING(String.class),
    LONG(Long.class),
    INT(Integer.class),
    DOUBLE(Double.class),
    BOOLEAN(Boolean.class),
    DECIMAL(BigDecimal.class),
    INSTANT(Instant.class),
    BYTES(byte[].class),
    OPTIONAL(Optional.class),
    ENUM(Void.class),
    RECORD(Void.class),
    LIST(List.class, ArrayList.class),
    LINKED_LIST(List.class, LinkedList.class),
    SORTED_SET(SortedSet.class, TreeSet.class),
    SET(Set.class, LinkedHashSet.class),
    SORTED_MAP(SortedMap.class, TreeMap.class),
    MAP(Map.class, LinkedHashMap.class),
    REVERSE_ORDER(Collections.reverseOrder().getClass()),
    CASE_INSENSITIVE_ORDER(String.CASE_INSENSITIVE_ORDER.getClass()),
    PACKED(Void.class);

    private static final FreightKind[] ALL = values();

    private final Class<?> takes;
    private final Class<?> gives;

    FreightKind(Class<?> exactly) {
        this(exactly, exactly);
    }

    FreightKind(Class<?> takes, Class<?> gives) {
        this.takes = takes;
        this.gives = gives;
    }

    static FreightKind of(Class<?> type) {
        if (Enum.class.isAssignableFrom(type)) {
            return ENUM;
        }
        if (type.isRecord() && type.getModule().isOpen(type.getPackageName(), Freight.class.getModule())) {
            return RECORD;
        }
        for (FreightKind kind : ALL) {
            if (kind.takes == type || kind.standsInFor(type)) {
                return kind;
            }
        }
        return PACKED;
    }

    static FreightKind tagged(int tag) {
        if (tag >= ALL.length) {
            throw new Refusal("its bytes are damaged");
        }
        return ALL[tag];
    }

    /** A field can be declared only as a public class, so the JDK's views and wrappers need not come back as they were. */
    private boolean standsInFor(Class<?> type) {
        if (!takes.isInterface()
                || !takes.isAssignableFrom(type)
                || !type.getPackageName().equals("java.util")) {
            return false;
        }
        Class<?> visible = type;
        while (!Modifier.isPublic(visible.getModifiers())) {
            visible = visible.getSuperclass();
        }
        return visible.isAssignableFrom(gives);
    }

    void write(Object value, ByteWriter out, Freight freight) {
        switch (this) {
            case NULL, REVERSE_ORDER, CASE_INSENSITIVE_ORDER -> {}
            case STRING -> Codecs.string().write((String) value, out);
            case LONG -> Codecs.longs().write((Long) value, out);
            case INT -> Codecs.ints().write((Integer) value, out);
            case DOUBLE -> Codecs.doubles().write((Double) value, out);
            case BOOLEAN -> Codecs.booleans().write((Boolean) value, out);
            case DECIMAL -> {
                // The codec drops trailing zeros, which equals and toString count.
                Codecs.decimal().write((BigDecimal) value, out);
                Codecs.ints().write(((BigDecimal) value).scale(), out);
            }
            case INSTANT -> Codecs.instant().write((Instant) value, out);
            case BYTES -> Codecs.bytes().write((byte[]) value, out);
            case OPTIONAL -> freight.writePart(((Optional<?>) value).orElse(null), out);
            case ENUM -> {
                freight.classes().write(((Enum<?>) value).getDeclaringClass(), out);
                out.writeString(((Enum<?>) value).name());
            }
            case RECORD -> freight.classes().write(value.getClass(), out).writeRecord(value, out, freight);
            case LIST, LINKED_LIST, SET -> writeElements((Collection<?>) value, out, freight);
            case SORTED_SET -> {
                freight.writePart(((SortedSet<?>) value).comparator(), out);
                writeElements((Collection<?>) value, out, freight);
            }
            case SORTED_MAP -> {
                freight.writePart(((SortedMap<?, ?>) value).comparator(), out);
                writeEntries((Map<?, ?>) value, out, freight);
            }
            case MAP -> writeEntries((Map<?, ?>) value, out, freight);
            case PACKED -> Codecs.bytes().write(freight.packer().pack(value), out);
        }
    }

    @Nullable
    @SuppressWarnings("JdkObsolete") // A field may be declared as a LinkedList.
    Object read(ByteReader in, Freight freight) {
        return switch (this) {
            case NULL -> null;
            case STRING -> Codecs.string().read(in);
            case LONG -> Codecs.longs().read(in);
            case INT -> Codecs.ints().read(in);
            case DOUBLE -> Codecs.doubles().read(in);
            case BOOLEAN -> Codecs.booleans().read(in);
            case DECIMAL -> Codecs.decimal().read(in).setScale(Codecs.ints().read(in));
            case INSTANT -> Codecs.instant().read(in);
            case BYTES -> Codecs.bytes().read(in);
            case OPTIONAL -> Optional.ofNullable(freight.readPart(in));
            case ENUM -> freight.classes().read(in).constant(in.readString());
            case RECORD -> freight.classes().read(in).readRecord(in, freight);
            case LIST -> readElements(new ArrayList<>(), in, freight);
            case LINKED_LIST -> readElements(new LinkedList<>(), in, freight);
            case SORTED_SET -> readElements(new TreeSet<>(readOrder(in, freight)), in, freight);
            case SET -> readElements(new LinkedHashSet<>(), in, freight);
            case SORTED_MAP -> readEntries(new TreeMap<>(readOrder(in, freight)), in, freight);
            case MAP -> readEntries(new LinkedHashMap<>(), in, freight);
            case REVERSE_ORDER -> Collections.reverseOrder();
            case CASE_INSENSITIVE_ORDER -> String.CASE_INSENSITIVE_ORDER;
            case PACKED -> freight.packer().unpack(Codecs.bytes().read(in));
        };
    }

    private static void writeElements(Collection<?> elements, ByteWriter out, Freight freight) {
        out.writeLong(elements.size());
        for (Object element : elements) {
            freight.writePart(element, out);
        }
    }

    private static void writeEntries(Map<?, ?> map, ByteWriter out, Freight freight) {
        out.writeLong(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            freight.writePart(entry.getKey(), out);
            freight.writePart(entry.getValue(), out);
        }
    }

    private static Object readElements(Collection<@Nullable Object> elements, ByteReader in, Freight freight) {
        for (int left = in.readCount(); left > 0; left--) {
            elements.add(freight.readPart(in));
        }
        return elements;
    }

    private static Object readEntries(Map<@Nullable Object, @Nullable Object> map, ByteReader in, Freight freight) {
        for (int left = in.readCount(); left > 0; left--) {
            map.put(freight.readPart(in), freight.readPart(in));
        }
        return map;
    }

    @SuppressWarnings("unchecked") // It ordered these very elements when they were written.
    private static @Nullable Comparator<@Nullable Object> readOrder(ByteReader in, Freight freight) {
        return (Comparator<@Nullable Object>) freight.readPart(in);
    }
}
