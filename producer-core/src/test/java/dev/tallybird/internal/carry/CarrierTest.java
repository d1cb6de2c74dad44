package dev.tallybird.internal.carry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import dev.tallybird.function.Fn;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CarrierTest {
    private enum Mood {
        CALM,
        LOUD {}
    }

    private record Point(int x, String label) {}

    private record Box(Object content) {}

    private static final class Holder {
        Object held;

        Holder(Object held) {
            this.held = held;
        }
    }

    private static final class Counted implements Serializable {
        final List<Object> items = new ArrayList<>();
        transient int size;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            size = items.size();
        }
    }

    private static final class Labelled extends ArrayList<String> {
        final Optional<String> label;

        Labelled(String label) {
            this.label = Optional.of(label);
        }
    }

    private static final class Single implements Serializable {
        static final Single INSTANCE = new Single();

        private Object writeReplace() {
            return new Token();
        }

        private static final class Token implements Serializable {
            private Object readResolve() {
                return INSTANCE;
            }
        }
    }

    static Stream<Box> values() {
        return Stream.of(
                        "lone \ud800",
                        7L,
                        new Point(1, "a"),
                        Optional.of(new Point(2, null)),
                        Optional.empty(),
                        OptionalLong.of(3),
                        List.of(),
                        List.of(1),
                        List.of(1, 2, 3),
                        List.of(List.of(1), Set.of(2)),
                        Set.of(1, 2, 3),
                        Map.of(1, 2),
                        Map.of(1, 2, 3, 4),
                        Map.entry(1, 2),
                        Stream.of(1, null).toList(),
                        Arrays.asList(1, 2),
                        Collections.emptyList(),
                        Collections.singleton(Optional.of(1)),
                        Collections.unmodifiableList(new ArrayList<>(List.of(new Point(3, "c")))),
                        Collections.unmodifiableMap(new HashMap<>(Map.of(1, Path.of("a")))),
                        Collections.synchronizedSet(new HashSet<>(Set.of(1))),
                        new ConcurrentHashMap<>(Map.of(1, 2)),
                        EnumSet.of(Mood.LOUD),
                        new EnumMap<>(Map.of(Mood.CALM, 1)),
                        Mood.LOUD,
                        TimeUnit.DAYS,
                        new UUID(1, -2),
                        URI.create("file:/a?b"),
                        Path.of("a", "b"),
                        Locale.CANADA_FRENCH,
                        StandardCharsets.UTF_16,
                        BitSet.valueOf(new long[] {5}),
                        new BigDecimal("1.50"),
                        new BigDecimal("0.00"),
                        BigInteger.TEN.pow(30),
                        Instant.ofEpochSecond(-5, 7),
                        Duration.ofMillis(-1),
                        LocalDate.of(-40, 2, 3),
                        LocalDateTime.of(2020, 1, 2, 3, 4, 5, 6),
                        Period.ofDays(3),
                        ZoneId.of("Asia/Tokyo"),
                        ZonedDateTime.parse("2021-10-31T02:30+01:00[Europe/Paris]"),
                        int.class,
                        Integer.class,
                        Thread.class,
                        Point.class,
                        new int[] {1, 2},
                        new String[][] {{"a", null}, {}})
                .map(Box::new);
    }

    @ParameterizedTest
    @MethodSource("values")
    void aCapturedValueComesBackEqualAndOfTheSameClass(Box box) {
        Object value = box.content();
        Fn<String, Object> function = ignored -> value;

        assertThat(copy(function).apply("")).isEqualTo(value).hasSameClassAs(value);
    }

    @Test
    void carriesEveryKindOfFunction() {
        String suffix = String.valueOf(1);
        Fn<String, String> anonymous = new Fn<>() {
            @Override
            public String apply(String text) {
                return text + suffix;
            }
        };
        Fn<String, String> bound = suffix::concat;
        Fn<String, Integer> unbound = String::length;
        Fn<Object, Holder> constructor = Holder::new;
        Fn<String, String> nested = text -> bound.apply(anonymous.apply(text));

        assertThat(copy(nested).apply("a")).isEqualTo("1a1");
        assertThat(copy(unbound).apply("abc")).isEqualTo(3);
        assertThat(copy(constructor).apply("a").held).isEqualTo("a");
    }

    @Test
    void keepsBehaviourThatEqualsDoesNotShow() {
        assertThat(copy(Pattern.compile("a+", Pattern.CASE_INSENSITIVE))
                        .matcher("aA")
                        .matches())
                .isTrue();
        assertThat(copy(Stream.of(1).toList()).contains(null)).isFalse();
        assertThatThrownBy(() -> copy(List.of(1)).add(2)).isInstanceOf(UnsupportedOperationException.class);

        var recent = new LinkedHashMap<String, Integer>(4, 1, true);
        recent.put("a", 1);
        recent.put("b", 2);
        Map<String, Integer> copied = copy(recent);
        assertThat(copied.get("a")).isEqualTo(1);
        assertThat(copied.keySet()).containsExactly("b", "a");
    }

    @Test
    void keepsComparators() {
        Function<String, Integer> length = (Function<String, Integer> & Serializable) String::length;
        var sorted = new TreeMap<String, Integer>(
                Comparator.comparing(length).reversed().thenComparing(String.CASE_INSENSITIVE_ORDER));
        sorted.put("b", 1);
        Map<String, Integer> copied = copy(sorted);
        copied.putAll(Map.of("B", 2, "a", 3, "zz", 4));

        assertThat(copied).containsExactly(Map.entry("zz", 4), Map.entry("a", 3), Map.entry("b", 2));
    }

    @Test
    void honoursSerializationMethodsAndSubclassFields() {
        var counted = new Counted();
        counted.items.add(new Holder("not serializable"));
        var labelled = new Labelled("birds");
        labelled.add("wren");
        Codec<Point> codec = Codecs.record(Point.class);

        assertThat(copy(counted).size).isEqualTo(1);
        assertThat(copy(labelled)).containsExactly("wren");
        assertThat(copy(labelled).label).contains("birds");
        assertThat(copy(new Holder(Single.INSTANCE)).held).isSameAs(Single.INSTANCE);
        assertThat(copy(codec).decode(codec.encode(new Point(1, "a")))).isEqualTo(new Point(1, "a"));
    }

    @Test
    void keepsCyclesAndSharingAcrossTheFallback() {
        var counted = new Counted();
        var child = new Holder(counted);
        counted.items.add(child);
        var lookup = new TreeMap<String, Object>(Map.of("child", child));
        var self = new Holder(null);
        self.held = new HashSet<>(Set.of(self));

        List<Object> copied = copy(List.of(counted, child, lookup, self));

        assertThat(((Holder) copied.get(1)).held).isSameAs(copied.get(0));
        assertThat(((Counted) copied.get(0)).items.get(0))
                .isSameAs(copied.get(1))
                .isNotSameAs(child);
        assertThat(((Map<?, ?>) copied.get(2)).get("child")).isSameAs(copied.get(1));
        assertThat(((Holder) copied.get(3)).held).isEqualTo(Set.of(copied.get(3)));
    }

    @Test
    void carriesLargeListsFromManyThreads() {
        List<Point> points =
                IntStream.range(0, 50_000).mapToObj(i -> new Point(i, "p" + i)).toList();

        assertThat(IntStream.range(0, 8).parallel().filter(i -> copy(points).equals(points)))
                .hasSize(8);
    }

    @Test
    void unpacksWithTheContextClassLoader(@TempDir Path directory) throws Exception {
        Path source = Files.writeString(directory.resolve("Job.java"), """
                import java.util.function.Supplier;
                public class Job extends java.util.ArrayList<String> {
                    record Word(String text) {}
                    public static Object make() {
                        Object parts = java.util.List.of(new Word("wren"), new Job());
                        return (Supplier<String> & java.io.Serializable) () -> parts.toString();
                    }
                }
                """);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (var loader = new URLClassLoader(new URL[] {directory.toUri().toURL()}, usual)) {
            byte[] bytes =
                    Carrier.pack(loader.loadClass("Job").getMethod("make").invoke(null));
            assertThatThrownBy(() -> Carrier.unpack(bytes, Object.class))
                    .isInstanceOf(TallybirdException.class)
                    .hasMessageContaining("ClassNotFoundException: Job");

            Thread.currentThread().setContextClassLoader(loader);
            assertThat(((Supplier<?>) Carrier.unpack(bytes, Object.class)).get())
                    .isEqualTo("[Word[text=wren], []]");
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    @SuppressWarnings("unchecked") // The copy has the original's type.
    static <T> T copy(T value) {
        return (T) Carrier.unpack(Carrier.pack(value), Object.class);
    }
}
