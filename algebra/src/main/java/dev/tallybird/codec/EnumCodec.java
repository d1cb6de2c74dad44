package dev.tallybird.codec;

record EnumCodec<E extends Enum<E>>(Class<E> type) implements Codec<E> {
    @Override
    public String id() {
        return "enum";
    }

    @Override
    public void write(E value, ByteWriter out) {
        out.writeString(value.name());
    }

    @Override
    public E read(ByteReader in) {
        return Enum.valueOf(type, in.readString());
    }
}
