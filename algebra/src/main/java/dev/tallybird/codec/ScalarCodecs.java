package dev.tallybird.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;

/** Codecs for single values. Each is its own class, so that the JIT can inline it where it is the only one in use. */
final class ScalarCodecs {
    static final Codec<String> STRING = new OfString();
    static final Codec<Long> LONG = new OfLong();
    static final Codec<Integer> INT = new OfInt();
    static final Codec<Double> DOUBLE = new OfDouble();
    static final Codec<Boolean> BOOLEAN = new OfBoolean();
    static final Codec<BigDecimal> DECIMAL = new OfDecimal();
    static final Codec<BigInteger> BIG_INTEGER = new OfBigInteger();
    static final Codec<Instant> INSTANT = new OfInstant();
    static final Codec<byte[]> BYTES = new OfBytes();

    private ScalarCodecs() {}

    private record OfString() implements Codec<String> {
        @Override
        public String id() {
            return "string";
        }

        @Override
        public void write(String value, ByteWriter out) {
            out.writeString(value);
        }

        @Override
        public byte[] prefix(String start) {
            byte[] whole = encode(start);
            // The closing zero takes two bytes after any character that is not ASCII.
            return Arrays.copyOf(whole, whole.length - (start.chars().allMatch(unit -> unit < 0x80) ? 1 : 2));
        }

        @Override
        public String read(ByteReader in) {
            return in.readString();
        }
    }

    private record OfLong() implements Codec<Long> {
        @Override
        public String id() {
            return "long";
        }

        @Override
        public void write(Long value, ByteWriter out) {
            out.writeLong(value);
        }

        @Override
        public Long read(ByteReader in) {
            return in.readLong();
        }
    }

    private record OfInt() implements Codec<Integer> {
        @Override
        public String id() {
            return "int";
        }

        @Override
        public void write(Integer value, ByteWriter out) {
            out.writeLong(value);
        }

        @Override
        public Integer read(ByteReader in) {
            return in.readInt();
        }
    }

    private record OfDouble() implements Codec<Double> {
        @Override
        public String id() {
            return "double";
        }

        @Override
        public void write(Double value, ByteWriter out) {
            long bits = Double.doubleToLongBits(value);
            out.writeFixedLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
        }

        @Override
        public Double read(ByteReader in) {
            long bits = in.readFixedLong();
            return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits);
        }
    }

    private record OfBoolean() implements Codec<Boolean> {
        @Override
        public String id() {
            return "boolean";
        }

        @Override
        public void write(Boolean value, ByteWriter out) {
            out.writeByte(value ? 1 : 0);
        }

        @Override
        public Boolean read(ByteReader in) {
            return in.readByte() != 0;
        }
    }

    private record OfDecimal() implements Codec<BigDecimal> {
        @Override
        public String id() {
            return "decimal";
        }

        @Override
        public void write(BigDecimal value, ByteWriter out) {
            BigDecimal canonical = value.stripTrailingZeros();
            out.writeLong(canonical.scale());
            BIG_INTEGER.write(canonical.unscaledValue(), out);
        }

        @Override
        public BigDecimal read(ByteReader in) {
            int scale = in.readInt();
            return new BigDecimal(BIG_INTEGER.read(in), scale);
        }
    }

    private record OfBigInteger() implements Codec<BigInteger> {
        @Override
        public String id() {
            return "big-integer";
        }

        @Override
        public void write(BigInteger value, ByteWriter out) {
            BYTES.write(value.toByteArray(), out);
        }

        @Override
        public BigInteger read(ByteReader in) {
            return new BigInteger(BYTES.read(in));
        }
    }

    private record OfInstant() implements Codec<Instant> {
        @Override
        public String id() {
            return "instant";
        }

        @Override
        public void write(Instant value, ByteWriter out) {
            out.writeLong(value.getEpochSecond());
            out.writeLong(value.getNano());
        }

        @Override
        public Instant read(ByteReader in) {
            return Instant.ofEpochSecond(
                    ByteReader.within(in.readLong(), Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond()),
                    ByteReader.within(in.readLong(), 0, 999_999_999));
        }
    }

    private record OfBytes() implements Codec<byte[]> {
        @Override
        public String id() {
            return "bytes";
        }

        @Override
        public void write(byte[] value, ByteWriter out) {
            out.writeLong(value.length);
            out.writeBytes(value);
        }

        @Override
        public byte[] read(ByteReader in) {
            return in.readBytes(in.readCount());
        }
    }
}
