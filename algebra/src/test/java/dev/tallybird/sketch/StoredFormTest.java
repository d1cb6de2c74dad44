package dev.tallybird.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import com.dynatrace.hash4j.similarity.ElementHashProvider;
import com.dynatrace.hash4j.similarity.SimilarityHashing;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codecs;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Stores hold these ids and bytes. If a change or a new library alters them, the format needs a new version. */
class StoredFormTest {
    private static final HexFormat HEX = HexFormat.of();

    /** An id, the bytes for the inputs 1, 2 and 1, and the length and CRC32 of those for the inputs 0 to 999. */
    private static final String GOLDEN = """
            distinct-count(string,8) 015a9682a53d7667e375d1e9d0ff65a075866d7f 260 3cb656f1
            quantiles(6) 011402823ff000000000000082401000000000000081 1201 cdb6a8b4
            count-min(long,55,3) 01249282a3dc11071e25fcff82dd8e8b938af7c8c981 172 ef97dd83
            bloom-filter(list<int>,1920,7) 01fa2b8293ebb5576a4d6bf948906728aeac3491 244 8e68ded9
            min-hash(int,32) 01b4c482a3dc11071e25fcffdd8e8b938af7c8c9 260 e955df0c
            bitmap 0148a48200000000000000010000000000000002 2333 79131b34
            heavy-hitters(string,0.1) 01649a82a53d7667e375d1e981d0ff65a075866d7f82826974656d3100826974656d320081 2056 bf6bbf92
            """;

    @Test
    void idsAndBytesNeverChange() {
        assertThat(Subject.all().stream().map(StoredFormTest::describe).collect(Collectors.joining()))
                .isEqualTo(GOLDEN);
    }

    @Test
    void defaultsNeverChange() {
        assertThat(Stream.of(
                        Sketches.distinctCount(Codecs.string()),
                        Sketches.quantiles(),
                        Sketches.countMin(Codecs.string()),
                        Sketches.minHash(Codecs.string())))
                .extracting(aggregator -> aggregator.semigroup().id())
                .containsExactly(
                        "distinct-count(string,12)",
                        "quantiles(6)",
                        "count-min(string,2719,7)",
                        "min-hash(string,256)");
    }

    @ParameterizedTest
    @MethodSource("dev.tallybird.sketch.Subject#all")
    <I, S> void turnsDenseJustPastItsLimit(Subject<I, S> subject) {
        int limit = subject.sparseLimit();
        assertThat(body(subject, subject.of(IntStream.range(0, limit))).readLong())
                .isEqualTo(limit);
        assertThat(body(subject, subject.of(IntStream.rangeClosed(0, limit))).readLong())
                .isEqualTo(-1);
        assertThat(subject.bytes(subject.one(1))).hasSizeLessThan(24);
    }

    @Test
    void aSignatureIsTheLibrarys() {
        var subject = new Subject<>(Sketches.minHash(Codecs.longs(), 16), n -> (long) n, 16);
        long[] hashes = LongStream.range(0, 100)
                .map(Hashing.komihash5_0()::hashLongToLong)
                .toArray();
        var policy = SimilarityHashing.minHash(16, Long.SIZE);
        byte[] signature = policy.createHasher().compute(ElementHashProvider.ofValues(hashes));

        ByteReader body = body(subject, subject.of(IntStream.range(0, 100)));
        assertThat(body.readLong()).isEqualTo(-1);
        for (int i = 0; i < 16; i++) {
            assertThat(body.readFixedLong()).isEqualTo(policy.getComponent(signature, i));
        }
    }

    @Test
    void itemsAreTheSameWhenTheirBytesAre() {
        assertThat(Sketches.distinctCount(Codecs.bytes()).apply(List.of(new byte[] {1}, new byte[] {1})))
                .isEqualTo(Estimate.exactly(1));
        assertThat(Sketches.distinctCount(Codecs.decimal())
                        .apply(List.of(new BigDecimal("1.0"), new BigDecimal("1.00"))))
                .isEqualTo(Estimate.exactly(1));
        // These two have the same hashCode.
        assertThat(Sketches.distinctCount(Codecs.string()).apply(List.of("Aa", "BB")))
                .isEqualTo(Estimate.exactly(2));
    }

    private static <I, S> ByteReader body(Subject<I, S> subject, S sketch) {
        var in = new ByteReader(subject.bytes(sketch));
        in.skip(3);
        return in;
    }

    private static <I, S> String describe(Subject<I, S> subject) {
        byte[] dense = subject.bytes(subject.of(IntStream.range(0, 1000)));
        var checksum = new CRC32();
        checksum.update(dense);
        String sparse = HEX.formatHex(subject.bytes(subject.of(IntStream.of(1, 2, 1))));
        return subject + " " + sparse + " " + dense.length + " " + Long.toHexString(checksum.getValue()) + "\n";
    }
}
