package dev.tallybird.algebra;

/** A commutative group with a multiplication that is associative and distributes over its addition. */
public interface Ring<T> extends Group<T> {
    /** The value that changes nothing when multiplied on either side. */
    T one();

    T times(T left, T right);

    @Override
    default boolean isCommutative() {
        return true;
    }
}
