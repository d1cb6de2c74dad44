package dev.tallybird.bench.micro;

import dev.tallybird.bench.workloads.PageHour;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Encoding and decoding one value. */
public class CodecBenchmark extends Settings {
    /** The kinds of value. */
    public enum Kind {
        LONG,
        WORD,
        LONG_TEXT,
        RECORD
    }

    @Param
    public Kind kind = Kind.LONG;

    private Sample<?> sample = Sample.of(kind);

    @Setup
    public void choose() {
        sample = Sample.of(kind);
    }

    @Benchmark
    public void write(Blackhole sink) {
        sample.write(sink);
    }

    @Benchmark
    public void read(Blackhole sink) {
        sample.read(sink);
    }

    private record Sample<T>(Codec<T> codec, IntFunction<T> values) {
        private static final int DISTINCT = 1024;

        static Sample<?> of(Kind kind) {
            return switch (kind) {
                case LONG -> new Sample<>(Codecs.longs(), index -> index * 1_000_003L);
                case WORD -> new Sample<>(Codecs.string(), index -> "word" + index);
                case LONG_TEXT -> new Sample<>(Codecs.string(), index -> "żółw 日本語 ".repeat(7) + index);
                case RECORD ->
                    new Sample<>(
                            Codecs.record(PageHour.class),
                            index -> new PageHour("/docs/" + index + ".html", 200, 474_792));
            };
        }

        void write(Blackhole sink) {
            List<T> distinct = IntStream.range(0, DISTINCT).mapToObj(values).toList();
            var out = new ByteWriter();
            for (int event = 0; event < EVENTS; event++) {
                out.clear();
                codec.write(distinct.get(event % DISTINCT), out);
                sink.consume(out.array());
            }
        }

        void read(Blackhole sink) {
            List<byte[]> distinct = IntStream.range(0, DISTINCT)
                    .mapToObj(values)
                    .map(codec::encode)
                    .toList();
            var in = new ByteReader();
            for (int event = 0; event < EVENTS; event++) {
                byte[] bytes = distinct.get(event % DISTINCT);
                sink.consume(codec.read(in.reset(bytes, 0, bytes.length)));
            }
        }
    }
}
