package dev.tallybird.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.Timed;
import dev.tallybird.codec.Codecs;
import dev.tallybird.memory.MemoryPlatform;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.service.Lookup;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyValueServiceTest {
    private static final Duration SHORT = Duration.ofMillis(100);

    private final FakeTimer timer = new FakeTimer();
    private final List<List<Integer>> calls = new CopyOnWriteArrayList<>();

    @Test
    void eachAnswerIsTiedToItsKeyAndEqualKeysAreAskedOnce() throws IOException {
        var asked = new CopyOnWriteArrayList<Integer>();
        KeyValueService<byte[], Integer> service = Services.multiGet("bytes", Codecs.bytes(), () -> keys -> {
            calls.add(keys.stream().map(Codecs.ints()::decode).toList());
            var found = new IdentityHashMap<byte[], Integer>();
            for (byte[] key : keys) {
                int number = Codecs.ints().decode(key);
                asked.add(number);
                expected(number).ifPresent(value -> found.put(key.clone(), value));
            }
            return found;
        });
        List<Integer> numbers =
                new SplittableRandom(1).ints(3000, 0, 1000).boxed().toList();

        try (var lookup = service.withKeysPerCall(100).open(timer)) {
            assertThat(lookup.findAll(
                            timed(numbers.stream().map(Codecs.ints()::encode).toList())))
                    .isEqualTo(
                            numbers.stream().map(KeyValueServiceTest::expected).toList());
        }

        assertThat(asked).containsExactlyInAnyOrderElementsOf(new HashSet<>(numbers));
        assertThat(calls).hasSize(10).allMatch(call -> call.size() <= 100);
    }

    @Test
    void anAnswerForAnotherKeyIsRefused() throws IOException {
        try (var lookup = Services.<String, Integer>multiGet("names", Codecs.string(), () -> keys -> Map.of("WREN", 1))
                .open(timer)) {
            assertThatThrownBy(() -> lookup.find("wren", 0))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("'WREN', which was not asked for");
        }
    }

    @Test
    void singleGetsRunTogetherOnBoundedDaemonThreadsThatCloseEnds() throws Exception {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        var together = new CountDownLatch(128);
        var lookup = Services.<Integer, Integer>singleGet("crowd", Codecs.ints(), () -> key -> {
                    threads.add(Thread.currentThread());
                    together.countDown();
                    waitFor(together);
                    return expected(key);
                })
                .open(timer);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().contains("crowd"));

        try (lookup) {
            requireRightAnswers(lookup, 1000);
        }

        assertThat(threads)
                .hasSize(128)
                .allMatch(Thread::isDaemon)
                .allMatch(thread -> thread.getName().contains("crowd"));
        for (Thread thread : threads) {
            thread.join(60_000);
            assertThat(thread.isAlive()).isFalse();
        }
    }

    @Test
    void theCacheKeepsHitsAndMissesUntilTheyExpire() throws IOException {
        try (var lookup = recording().withCache(10, Duration.ofNanos(50)).open(timer)) {
            requireRightAnswers(lookup, 2);
            timer.now = 49;
            requireRightAnswers(lookup, 3);
            timer.now = 50;
            requireRightAnswers(lookup, 3);
        }

        assertThat(calls).containsExactly(List.of(0, 1), List.of(2), List.of(0, 1));
    }

    @Test
    void theCacheDropsWhatWasUsedLongestAgo() throws IOException {
        try (var lookup = recording().withCache(2, Duration.ofDays(1)).open(timer)) {
            for (int key : List.of(1, 2, 1, 4, 1, 2)) {
                assertThat(lookup.find(key, 0)).isEqualTo(expected(key));
            }
        }

        assertThat(calls).containsExactly(List.of(1), List.of(2), List.of(4), List.of(2));
    }

    @Test
    void nothingIsCachedByDefault() throws IOException {
        try (var lookup = recording().open(timer)) {
            requireRightAnswers(lookup, 1);
            requireRightAnswers(lookup, 1);
        }

        assertThat(calls).hasSize(2);
    }

    @Test
    void onlyTheFailedCallIsRepeated() throws IOException {
        var tries = new ConcurrentHashMap<Integer, Integer>();
        try (var lookup = Services.<Integer, Integer>singleGet("flaky", Codecs.ints(), () -> key -> {
                    if (tries.merge(key, 1, Integer::sum) < 3 && key == 5) {
                        throw new IOException("busy");
                    }
                    return expected(key);
                })
                .open(timer)) {
            requireRightAnswers(lookup, 50);
        }

        assertThat(tries.remove(5)).isEqualTo(3);
        assertThat(tries.values()).hasSize(49).containsOnly(1);
        assertThat(timer.pauses).containsExactly(50L, 100L);
    }

    @Test
    void everyKindOfFailureEndsAsAnIoExceptionAndEveryClientIsClosed() throws IOException {
        for (RuntimeException failure :
                List.of(new IllegalStateException("gone"), new UncheckedIOException(new IOException("gone")))) {
            var opened = new AtomicInteger();
            var closed = new AtomicInteger();
            Services.Opener<SingleGetClient<Integer, Integer>> opener = () -> {
                opened.incrementAndGet();
                return new SingleGetClient<>() {
                    @Override
                    public Optional<Integer> get(Integer key) {
                        throw failure;
                    }

                    @Override
                    public void close() {
                        closed.incrementAndGet();
                    }
                };
            };
            timer.pauses.clear();

            try (var lookup = Services.singleGet("prices", Codecs.ints(), opener)
                    .withRetries(4, Duration.ofSeconds(1))
                    .open(timer)) {
                assertThatThrownBy(() -> requireRightAnswers(lookup, 500))
                        .isInstanceOf(IOException.class)
                        .hasMessageMatching("prices failed 5 times: .*gone");
            }

            assertThat(opened).hasValue(5);
            assertThat(closed).hasValue(5);
            assertThat(timer.pauses).containsExactly(1000L, 2000L, 4000L, 5000L);
        }
    }

    @Test
    void aStalledCallOrOpeningTimesOut() throws IOException {
        Services.Opener<MultiGetClient<Integer, Integer>> stalledCall = () -> keys -> {
            waitFor(new CountDownLatch(1));
            return Map.of();
        };
        Services.Opener<MultiGetClient<Integer, Integer>> stalledOpening = () -> {
            waitFor(new CountDownLatch(1));
            return keys -> Map.of();
        };
        for (var opener : List.of(stalledCall, stalledOpening)) {
            try (var lookup = Services.multiGet("slow", Codecs.ints(), opener)
                    .withTimeout(SHORT)
                    .withRetries(1, SHORT)
                    .open(timer)) {
                assertThatThrownBy(() -> requireRightAnswers(lookup, 5000))
                        .isInstanceOf(IOException.class)
                        .hasMessage("slow failed 2 times: no answer within 100 ms");
            }
        }
    }

    @Test
    void closingTheClientFreesACallThatIgnoresInterrupts() throws IOException {
        var firstClosed = new CompletableFuture<Boolean>();
        Services.Opener<SingleGetClient<Integer, Integer>> opener = () -> new SingleGetClient<>() {
            @Override
            public Optional<Integer> get(Integer key) {
                firstClosed.join();
                return expected(key);
            }

            @Override
            public void close() {
                firstClosed.complete(true);
            }
        };

        try (var lookup = Services.singleGet("socket", Codecs.ints(), opener)
                .withConcurrency(1)
                .withTimeout(Duration.ofMillis(500))
                .withRetries(100, SHORT)
                .open(timer)) {
            requireRightAnswers(lookup, 3);
        }

        assertThat(timer.pauses).isNotEmpty();
    }

    @Test
    void aFailingStoreIsNeverTrapped() {
        KeyValueService<String, Integer> broken = Services.singleGet("prices", Codecs.string(), () -> key -> {
            throw new IllegalStateException("no route");
        });
        Tail job = Producer.source(Source.of(List.of("wren")))
                .lookup(broken.withRetries(0, SHORT))
                .write(Sink.inMemory("out"))
                .trap(Sink.inMemory("trap"));

        assertThatThrownBy(() -> MemoryPlatform.create().plan(job).run())
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("prices failed once");
    }

    @Test
    void senselessSettingsAreRefused() {
        assertThatThrownBy(() -> recording().withConcurrency(0))
                .hasMessage("the concurrency must be from 1 to 1024, not 0");
        assertThatThrownBy(() -> recording().withKeysPerCall(0)).hasMessageContaining("keys per call");
        assertThatThrownBy(() -> recording().withTimeout(Duration.ZERO)).hasMessageContaining("time-out");
        assertThatThrownBy(() -> recording().withRetries(-1, SHORT)).hasMessageContaining("retries");
        assertThatThrownBy(() -> recording().withCache(1, Duration.ZERO)).hasMessageContaining("time to live");
    }

    private KeyValueService<Integer, Integer> recording() {
        return Services.multiGet("squares", Codecs.ints(), () -> keys -> {
            calls.add(keys);
            var found = new HashMap<Integer, Integer>();
            keys.forEach(key -> expected(key).ifPresent(value -> found.put(key, value)));
            return found;
        });
    }

    private static Optional<Integer> expected(int key) {
        return key % 3 == 0 ? Optional.empty() : Optional.of(key * key);
    }

    private static void requireRightAnswers(Lookup<Integer, Integer> lookup, int count) throws IOException {
        List<Integer> keys = IntStream.range(0, count).boxed().toList();
        assertThat(lookup.findAll(timed(keys)))
                .isEqualTo(keys.stream().map(KeyValueServiceTest::expected).toList());
    }

    private static <K> List<Timed<K>> timed(List<K> keys) {
        return keys.stream().map(key -> new Timed<>(key, 0)).toList();
    }

    private static void waitFor(CountDownLatch latch) throws InterruptedIOException {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    private static final class FakeTimer implements Timer {
        final List<Long> pauses = new ArrayList<>();
        long now;

        @Override
        public long nanos() {
            return now;
        }

        @Override
        public void pause(Duration time) {
            pauses.add(time.toMillis());
        }
    }
}
