package dev.tallybird.bench.flink;

import dev.tallybird.bench.workloads.Addresses;
import dev.tallybird.bench.workloads.Stopwatch;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Flink's own Kafka source, up to the topic's end. */
final class Topics {
    private Topics() {}

    static DataStream<String> read(StreamExecutionEnvironment environment) {
        KafkaSourceBuilder<String> source = KafkaSource.<String>builder()
                .setBootstrapServers(Addresses.broker())
                .setTopics(Addresses.topic())
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setBounded(OffsetsInitializer.latest())
                .setValueOnlyDeserializer(new TimedLines());
        Addresses.consumerTuning().forEach(source::setProperty);
        return environment.fromSource(source.build(), WatermarkStrategy.noWatermarks(), "lines");
    }

    private static final class TimedLines extends SimpleStringSchema {
        @Override
        public String deserialize(byte[] message) {
            Stopwatch.event();
            return super.deserialize(message);
        }
    }
}
