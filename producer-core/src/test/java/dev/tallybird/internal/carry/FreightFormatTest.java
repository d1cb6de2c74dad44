package dev.tallybird.internal.carry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Pair;
import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The bytes here were worked out from the description of the format. Stores hold such bytes, so they must not change. */
class FreightFormatTest {
    private static final String SALE = name(Sale.class);
    private static final String DAY = "0a e5caebbf7ac2e131" + name(DayOfWeek.class);

    private record Sale(String shop, long cents) {}

    // These two names were searched for: their short ids are equal.
    private record Twinayvdex() {}

    private record Twinzxowed() {}

    @Test
    @SuppressWarnings("JdkObsolete")
    void durableBytesAreFixed() {
        assertStored("hi", "01 686900");
        assertStored(300L, "02 c1012c");
        assertStored(-1, "03 7f");
        assertStored(1.0, "04 bff0000000000000");
        assertStored(true, "05 01");
        assertStored(new BigDecimal("1.50"), "06 81 810f 82");
        assertStored(Instant.ofEpochSecond(2, 3), "07 82 83");
        assertStored(new byte[] {9}, "08 8109");
        assertStored(Optional.empty(), "09 00");
        assertStored(DayOfWeek.MONDAY, DAY + "4d4f4e44415900");
        assertStored(new Sale("a", 5), "0b 79b454331b495b8b" + SALE + "016100 0285");
        assertStored(Pair.of(1, true), "0b b0e79e9a78493d54" + name(Pair.class) + "0381 0501");
        assertStored(Arrays.asList(1, null), "0c 82 0381 00");
        assertStored(new LinkedList<>(List.of(1)), "0d 81 0381");
        assertStored(new TreeSet<>(String.CASE_INSENSITIVE_ORDER), "0e 13 80");
        assertStored(Set.of(1), "0f 81 0381");
        assertStored(new TreeMap<>(Collections.reverseOrder()), "10 12 80");
        assertStored(Map.of(1, 2L), "11 81 0381 0282");
    }

    @Test
    void whatNoLongerFitsItsClassIsRefused() {
        // As written when the cents were an int.
        assertRefused(
                "01 0b 79aa52331b4103a0" + SALE + "016100 0385",
                "the components of " + Sale.class.getName() + " have changed");
        assertRefused("01" + DAY + "5800", "java.time.DayOfWeek no longer has the constant X");
        assertRefused("01 0b 0000000000000000 8158", "needs the class X");
        assertRefused("02 0381", "format version 2");
        assertRefused("01 7f", "damaged");
        assertRefused("01 0c 82 0381", "end early");
        assertRefused("01" + "09".repeat(100_000), "nested more than");
    }

    @Test
    void classesWithTheSameShortIdAreRefused() {
        String message = "have the same id";
        Freight writer = Freight.compact();
        writer.write(new Twinayvdex(), new ByteWriter());
        assertThatThrownBy(() -> writer.write(new Twinzxowed(), new ByteWriter()))
                .hasMessageContainingAll("Twinayvdex", "Twinzxowed", message);

        Freight reader = Freight.compact();
        reader.learn(writer.classNames());
        assertThatThrownBy(() -> reader.learn(List.of(Twinzxowed.class.getName())))
                .hasMessageContaining(message);
    }

    @Test
    void kryoIsNotLoadedUntilItIsNeeded() throws Exception {
        URL[] withoutKryo = {locationOf(Freight.class), locationOf(ByteWriter.class)};
        try (var loader = new URLClassLoader(withoutKryo, ClassLoader.getPlatformClassLoader())) {
            Class<?> type = loader.loadClass(Freight.class.getName());
            Class<?> writer = loader.loadClass(ByteWriter.class.getName());
            Class<?> reader = loader.loadClass(ByteReader.class.getName());
            var write = type.getMethod("write", Object.class, writer);
            Object freight = type.getMethod("selfContained").invoke(null);
            Object out = writer.getConstructor().newInstance();
            var value = List.of(new Sale("a", 1), DayOfWeek.MONDAY);

            write.invoke(freight, value, out);
            Object in = reader.getConstructor(byte[].class)
                    .newInstance(writer.getMethod("toByteArray").invoke(out));
            Object other = type.getMethod("selfContained").invoke(null);
            assertThat(type.getMethod("read", reader).invoke(other, in)).isEqualTo(value);
            assertThatThrownBy(() -> write.invoke(freight, new UUID(1, 2), out))
                    .hasCauseInstanceOf(NoClassDefFoundError.class);
        }
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    private static void assertStored(Object value, String hex) {
        var out = new ByteWriter();
        Freight.durable().write(value, out);
        assertThat(out.toByteArray()).isEqualTo(bytes("01" + hex));
        for (Freight reader : List.of(Freight.durable(), Freight.selfContained())) {
            assertThat(reader.read(new ByteReader(bytes("01" + hex)))).isEqualTo(value);
        }
    }

    private static void assertRefused(String hex, String message) {
        assertThatThrownBy(() -> Freight.durable().read(new ByteReader(bytes(hex))))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining(message);
    }

    private static String name(Class<?> type) {
        byte[] name = type.getName().getBytes(UTF_8);
        return Integer.toHexString(0x80 + name.length) + HexFormat.of().formatHex(name);
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
