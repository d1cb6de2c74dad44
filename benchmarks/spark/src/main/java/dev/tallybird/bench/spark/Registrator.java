package dev.tallybird.bench.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.tallybird.bench.workloads.PageHour;
import dev.tallybird.bench.workloads.Steps;
import dev.tallybird.bench.workloads.Traffic;
import org.apache.spark.serializer.KryoRegistrator;

/** Compact serializers for the shuffled types. */
public final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
        kryo.register(Steps.class);
        kryo.register(PageHour.class, new Serializer<PageHour>() {
            @Override
            public void write(Kryo owner, Output out, PageHour key) {
                out.writeString(key.path());
                out.writeVarInt(key.status(), true);
                out.writeVarLong(key.hour(), true);
            }

            @Override
            public PageHour read(Kryo owner, Input in, Class<PageHour> type) {
                return new PageHour(in.readString(), in.readVarInt(true), in.readVarLong(true));
            }
        });
        kryo.register(Traffic.class, new Serializer<Traffic>() {
            @Override
            public void write(Kryo owner, Output out, Traffic value) {
                out.writeVarLong(value.hits(), true);
                out.writeVarLong(value.bytes(), true);
                out.writeVarLong(value.largest(), true);
            }

            @Override
            public Traffic read(Kryo owner, Input in, Class<Traffic> type) {
                return new Traffic(in.readVarLong(true), in.readVarLong(true), in.readVarLong(true));
            }
        });
    }
}
