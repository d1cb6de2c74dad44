package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Lines;
import dev.tallybird.bench.workloads.Span;
import dev.tallybird.bench.workloads.Stopwatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.StreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.jspecify.annotations.Nullable;

/** File sources and sinks. Flink's own text format cannot split a file, which would leave one core idle. */
final class TextFiles {
    private TextFiles() {}

    static DataStream<String> read(StreamExecutionEnvironment environment, Path file, List<Span> spans) {
        org.apache.flink.core.fs.Path path = flinkPath(file);
        FileSource<String> source = FileSource.forRecordStreamFormat(new SpanFormat(), path)
                .setFileEnumerator(() -> (paths, parallelism) -> spans.stream()
                        .map(span -> new FileSourceSplit(span.toString(), path, span.start(), span.length(), 0, 0))
                        .toList())
                .build();
        return environment.fromSource(source, WatermarkStrategy.noWatermarks(), "lines");
    }

    static void write(DataStream<String> rows, Path folder) {
        rows.sinkTo(FileSink.forRowFormat(flinkPath(folder), new SimpleStringEncoder<String>())
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .build());
    }

    private static org.apache.flink.core.fs.Path flinkPath(Path path) {
        return new org.apache.flink.core.fs.Path(path.toUri());
    }

    /** Reads splits that start and end between lines. */
    private static final class SpanFormat implements StreamFormat<String> {
        @Override
        public Reader<String> createReader(
                Configuration configuration, FSDataInputStream stream, long fileLength, long splitEnd)
                throws IOException {
            var lines = new Lines(stream, splitEnd - stream.getPos());
            return new Reader<>() {
                @Override
                public @Nullable String read() {
                    Stopwatch.event();
                    return lines.next();
                }

                @Override
                public void close() throws IOException {
                    lines.close();
                }
            };
        }

        /** Flink skips the records that the checkpoint had read. */
        @Override
        public Reader<String> restoreReader(
                Configuration configuration, FSDataInputStream stream, long offset, long fileLength, long splitEnd)
                throws IOException {
            stream.seek(offset);
            return createReader(configuration, stream, fileLength, splitEnd);
        }

        @Override
        public boolean isSplittable() {
            return true;
        }

        @Override
        public TypeInformation<String> getProducedType() {
            return Types.STRING;
        }
    }
}
