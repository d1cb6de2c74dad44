package dev.tallybird.internal.carry;

/**
 * Turns objects into bytes for another JVM that has the same classes. The bytes are never stored, and never come from
 * outside the job. Thread-safe.
 *
 * <p>Kryo walks the objects. A class that says how it is serialized, as most of the JDK's do, falls back to Java
 * serialization. As there, static and transient fields stay behind.
 */
public final class Carrier {
    private static final String USE_UNSAFE = "kryo.unsafe";

    static {
        // Kryo probes sun.misc.Unsafe as it loads, which makes JDK 24 and later print a warning. Nothing here needs it.
        if (Runtime.version().feature() >= 24 && System.getProperty(USE_UNSAFE) == null) {
            System.setProperty(USE_UNSAFE, "false");
        }
    }

    private Carrier() {}

    /**
     * Packs an object and all that it refers to.
     *
     * @throws TallybirdException naming the field that cannot be carried
     */
    public static byte[] pack(Object value) {
        return new Packer().pack(value);
    }

    /**
     * Makes a fresh copy of what was packed, with classes from the thread's context class loader.
     *
     * @throws TallybirdException if a class is missing or an object cannot be rebuilt
     */
    public static <T> T unpack(byte[] bytes, Class<T> type) {
        return type.cast(new CarryingKryo().unpack(bytes));
    }

    /** A packer to keep for many values. It comes from here so that Kryo is set up before it loads. */
    static Packer packer() {
        return new Packer();
    }

    static ClassLoader classLoader() {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return context == null ? Carrier.class.getClassLoader() : context;
    }
}
