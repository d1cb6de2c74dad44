package dev.tallybird.internal.table;

import java.util.Arrays;

/**
 * Sorts entries by key and then tag, keeping equal ones in their order. It radix-sorts on one word of the keys at a time,
 * copied beside the offsets, so an entry is visited only when the words so far leave it tied.
 */
final class EntrySorter {
    private static final int INSERTION_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int TAG = -1;

    private final Entries entries;
    private final int[] order;
    private final long[] words;
    private final int[] spareOrder;
    private final long[] spareWords;
    private final int[] buckets = new int[1 << MAX_DIGIT_BITS];
    // Stacks, not recursion: a key can have more words than the call stack has room for.
    private final Ranges tied = new Ranges();
    private final Ranges unsorted = new Ranges();
    private boolean hasEquals;

    private EntrySorter(Entries entries) {
        this.entries = entries;
        this.order = entries.list();
        this.words = new long[order.length];
        this.spareOrder = new int[order.length];
        this.spareWords = new long[order.length];
    }

    static Sorted sort(Entries entries) {
        var sorter = new EntrySorter(entries);
        sorter.addTie(0, sorter.order.length, 0);
        while (sorter.tied.pop()) {
            sorter.breakTie(sorter.tied.from, sorter.tied.to, sorter.tied.position);
        }
        return new Sorted(sorter.order, sorter.hasEquals);
    }

    private void addTie(int from, int to, int position) {
        if (to - from > 1) {
            // No key is a prefix of another, so if one of the tied keys has ended then all have.
            tied.push(from, to, position < entries.keyLength(order[from]) ? position : TAG);
        }
    }

    private void breakTie(int from, int to, int position) {
        loadWords(from, to, position);
        sortOrDefer(from, to);
        while (unsorted.pop()) {
            splitByDigit(unsorted.from, unsorted.to);
        }
        findTies(from, to, position);
    }

    private void loadWords(int from, int to, int position) {
        for (int i = from; i < to; i++) {
            words[i] = position == TAG ? entries.tag(order[i]) : entries.keyWord(order[i], position) ^ Long.MIN_VALUE;
        }
    }

    private void findTies(int from, int to, int position) {
        int start = from;
        for (int i = from + 1; i <= to; i++) {
            if (i == to || words[i] != words[start]) {
                if (position == TAG) {
                    hasEquals |= i - start > 1;
                } else {
                    addTie(start, i, position + Long.BYTES);
                }
                start = i;
            }
        }
    }

    private void sortOrDefer(int from, int to) {
        if (to - from > INSERTION_LIMIT) {
            unsorted.push(from, to, 0);
            return;
        }
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int entry = order[i];
            int place = i;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                order[place] = order[place - 1];
            }
            words[place] = word;
            order[place] = entry;
        }
    }

    /** Spreads a range over buckets by the highest bits in which its words differ. */
    private void splitByDigit(int from, int to) {
        long differing = differingBits(from, to);
        if (differing == 0) {
            return;
        }
        int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
        findBucketStarts(from, to, shift, 1 << bits);
        distribute(from, to, shift, 1 << bits);
        for (int bucket = 0, start = from; bucket < 1 << bits; start = buckets[bucket++]) {
            sortOrDefer(start, buckets[bucket]);
        }
    }

    /** The bits in which the words differ, or 0 if they are in order already, as times often are. */
    private long differingBits(int from, int to) {
        long differing = 0;
        boolean inOrder = true;
        for (int i = from + 1; i < to; i++) {
            differing |= words[i] ^ words[i - 1];
            inOrder &= words[i] >= words[i - 1];
        }
        return inOrder ? 0 : differing;
    }

    private static int digit(long word, int shift, int bucketCount) {
        return (int) ((word ^ Long.MIN_VALUE) >>> shift) & (bucketCount - 1);
    }

    private void findBucketStarts(int from, int to, int shift, int bucketCount) {
        Arrays.fill(buckets, 0, bucketCount, 0);
        for (int i = from; i < to; i++) {
            buckets[digit(words[i], shift, bucketCount)]++;
        }
        for (int bucket = 0, start = from; bucket < bucketCount; bucket++) {
            int count = buckets[bucket];
            buckets[bucket] = start;
            start += count;
        }
    }

    /** Moves each entry to its bucket, which turns the buckets' starts into their ends. */
    private void distribute(int from, int to, int shift, int bucketCount) {
        for (int i = from; i < to; i++) {
            int place = buckets[digit(words[i], shift, bucketCount)]++;
            spareWords[place] = words[i];
            spareOrder[place] = order[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareOrder, from, order, from, to - from);
    }

    /** The entries in order, and whether any two have the same key and tag. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sorted(int[] order, boolean hasEquals) {}

    /** A stack of ranges of {@link #order}, each with a position in their keys. */
    private static final class Ranges {
        int from;
        int to;
        int position;
        private int[] stack = new int[3 * 64];
        private int size;

        void push(int newFrom, int newTo, int newPosition) {
            if (size == stack.length) {
                stack = Arrays.copyOf(stack, 2 * size);
            }
            stack[size++] = newFrom;
            stack[size++] = newTo;
            stack[size++] = newPosition;
        }

        /** Moves the top range into the fields, or returns false if there is none. */
        boolean pop() {
            if (size == 0) {
                return false;
            }
            position = stack[--size];
            to = stack[--size];
            from = stack[--size];
            return true;
        }
    }
}
