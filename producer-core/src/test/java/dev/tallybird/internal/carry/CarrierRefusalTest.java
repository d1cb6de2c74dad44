package dev.tallybird.internal.carry;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.TallybirdException;
import dev.tallybird.function.Fn;
import dev.tallybird.producer.Operation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.net.Socket;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CarrierRefusalTest {
    private static final class Cleaner {
        Object out;

        Cleaner(Object out) {
            this.out = out;
        }
    }

    private record Box(Object content) {}

    private record Cents(long amount) {
        Cents {
            amount *= 100;
        }
    }

    private static final class Handle implements AutoCloseable {
        @Override
        public void close() {}
    }

    private static final class Worker extends Thread implements Serializable {}

    private static final class Town {
        final Set<Town> adjacent = new HashSet<>();
        final String name;

        Town(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Town town && Objects.equals(name, town.name);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(name);
        }
    }

    @Test
    void namesThePath() {
        var cleaner = new Cleaner(new PrintStream(OutputStream.nullOutputStream()));
        Fn<String, String> function = text -> text + cleaner.out;

        assertThatThrownBy(() -> Carrier.pack(new Operation.Transform<>(function, false)))
                .isInstanceOf(TallybirdException.class)
                .hasMessage(
                        "the value captured by the lambda in CarrierRefusalTest.namesThePath -> Cleaner.out"
                                + " (java.io.PrintStream) cannot be serialized; create it inside the function or make it static");
    }

    @Test
    void refusesWhatBelongsToThisJvm() throws IOException {
        try (var unconnected = new Socket()) {
            for (Object local : List.of(
                    unconnected,
                    Thread.currentThread(),
                    new Worker(),
                    new Handle(),
                    DateTimeFormatter.ofPattern("yyyy"),
                    new HashMap<>().keySet())) {
                assertRefused(
                        new Cleaner(new TreeMap<>(Map.of(1, List.of(new Box(local))))),
                        "Cleaner.out -> an entry -> ",
                        "Box.content (" + local.getClass().getName() + ") cannot");
            }
        }
    }

    @Test
    void refusesLambdasThatAreNotSerializable() {
        Supplier<String> plain = () -> "";

        assertRefused(new Cleaner(plain), "Cleaner.out (a lambda in CarrierRefusalTest)", "Serializable type");
        assertRefused(
                new Cleaner(Comparator.comparing(String::length)),
                "Cleaner.out -> a part of Comparator",
                "(a lambda in CarrierRefusalTest)");
    }

    @Test
    void refusesCyclesThatWouldComeBackWrong() {
        var cleaner = new Cleaner(null);
        cleaner.out = new Box(cleaner);
        assertRefused(cleaner.out, "Box.content -> Cleaner.out", "cannot refer back");

        var town = new Town("Ely");
        town.adjacent.add(town);
        assertRefused(town, "java.util.HashSet", "its keys refer back");
    }

    @Test
    void refusesAChainTooDeepForTheStack() {
        var chain = new Cleaner(null);
        for (int i = 0; i < 200_000; i++) {
            chain = new Cleaner(chain);
        }
        assertRefused(chain, "Cleaner.out -> ... -> Cleaner.out", "nested too deeply");
    }

    @Test
    void refusesARecordThatItsConstructorWouldChange() {
        assertThatThrownBy(() -> CarrierTest.copy(new Cents(1)))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("the constructor of Cents changes amount");
    }

    private static void assertRefused(Object value, String... phrases) {
        assertThatThrownBy(() -> Carrier.pack(value))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContainingAll(phrases)
                .hasMessageNotContaining("\n");
    }
}
