package dev.tallybird.internal.table;

import java.util.Arrays;

/**
 * Sorts entries by key and then tag, keeping equal ones in their order. It radix-sorts on one word of the keys at a time,
 * copied beside the offsets, so an entry is visited only when the words so far leave it tied.
 */
final class EntrySorter {
    private static final int INSERTION_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int MIN_DIGIT_BITS = 3;
    private static final int TAG = -1;

    private final Entries entries;
    private final int[] order;
    private final long[] words;
    private final int[] spareOrder;
    private final long[] spareWords;
    private final int[][] bucketEndsByDepth = new int[Long.SIZE / MIN_DIGIT_BITS + 2][];
    // Triples of start, end and key position. A stack, since a key can have more words than the call stack has room
    // for.
    private int[] ties = new int[96];
    private int tiesSize;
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
        while (sorter.tiesSize > 0) {
            int top = sorter.tiesSize -= 3;
            sorter.breakTie(sorter.ties[top], sorter.ties[top + 1], sorter.ties[top + 2]);
        }
        return new Sorted(sorter.order, sorter.hasEquals);
    }

    /** The entries in order, and whether any two have the same key and tag. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sorted(int[] order, boolean hasEquals) {}

    private void addTie(int from, int to, int position) {
        if (to - from < 2) {
            return;
        }
        if (tiesSize == ties.length) {
            ties = Arrays.copyOf(ties, 2 * tiesSize);
        }
        ties[tiesSize++] = from;
        ties[tiesSize++] = to;
        // No key is a prefix of another, so if one of the tied keys has ended then all have.
        ties[tiesSize++] = position < entries.keyLength(order[from]) ? position : TAG;
    }

    private void breakTie(int from, int to, int position) {
        loadWords(from, to, position);
        sortByWord(from, to, 0);
        if (position != TAG) {
            findTies(from, to, position + Long.BYTES);
            return;
        }
        for (int i = from + 1; i < to; i++) {
            hasEquals |= words[i] == words[i - 1];
        }
    }

    private void loadWords(int from, int to, int position) {
        for (int i = from; i < to; i++) {
            words[i] = position == TAG ? entries.tag(order[i]) : entries.keyWord(order[i], position) ^ Long.MIN_VALUE;
        }
    }

    private void findTies(int from, int to, int nextPosition) {
        int start = from;
        for (int i = from + 1; i < to; i++) {
            if (words[i] != words[start]) {
                addTie(start, i, nextPosition);
                start = i;
            }
        }
        addTie(start, to, nextPosition);
    }

    private void sortByWord(int from, int to, int depth) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(from, to);
            return;
        }
        long differing = differingBits(from, to);
        if (differing == 0) {
            return;
        }
        int bits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
        if (bucketEndsByDepth[depth] == null) {
            bucketEndsByDepth[depth] = new int[1 << MAX_DIGIT_BITS];
        }
        int[] ends = bucketEndsByDepth[depth];
        countDigits(from, to, shift, 1 << bits, ends);
        distribute(from, to, shift, 1 << bits, ends);
        for (int bucket = 0, start = from; bucket < 1 << bits; start = ends[bucket++]) {
            if (ends[bucket] - start > 1) {
                sortByWord(start, ends[bucket], depth + 1);
            }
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

    private static int digit(long word, int shift, int buckets) {
        return (int) ((word ^ Long.MIN_VALUE) >>> shift) & (buckets - 1);
    }

    /** Leaves each bucket's start in {@code starts}. */
    private void countDigits(int from, int to, int shift, int buckets, int[] starts) {
        Arrays.fill(starts, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            starts[digit(words[i], shift, buckets)]++;
        }
        for (int bucket = 0, start = from; bucket < buckets; bucket++) {
            int count = starts[bucket];
            starts[bucket] = start;
            start += count;
        }
    }

    /** Moves each entry to its bucket, which turns the buckets' starts into their ends. */
    private void distribute(int from, int to, int shift, int buckets, int[] next) {
        for (int i = from; i < to; i++) {
            int place = next[digit(words[i], shift, buckets)]++;
            spareWords[place] = words[i];
            spareOrder[place] = order[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareOrder, from, order, from, to - from);
    }

    private void insertionSort(int from, int to) {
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
}
