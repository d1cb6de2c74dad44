package dev.tallybird.bench.harness;

import dev.tallybird.bench.workloads.Workload;

/**
 * Names a generated file.
 *
 * @param lines the length of the whole input
 * @param keys how many words, keys or paths its events are drawn from
 * @param prefix how many of its lines the file holds
 */
record Input(Workload workload, long lines, long keys, long prefix) {
    static final int SMALL = 100;
    static final int WORDS_PER_LINE = 10;

    static Input of(Workload workload, double scale) {
        return switch (workload) {
            case A -> scaled(workload, 2_000_000, 1_000_000, scale);
            case B -> scaled(workload, 10_000_000, 2_000_000, scale);
            case C -> scaled(workload, 10_000_000, 5_000, scale);
            case D -> scaled(workload, 5_000_000, 200_000, scale);
            case E -> scaled(workload, 5_000_000, 500_000, scale);
            case F -> scaled(workload, 20_000_000, 1_000, scale);
            case G -> scaled(workload, 10_000_000, 200_000, scale);
            case H, I -> scaled(workload, 10_000_000, 5_000_000, scale);
            case J -> scaled(workload, 10_000_000, 200_000, scale);
            case K -> scaled(workload, 10_000_000, 2_000_000, scale);
            case L -> scaled(workload, 5_000_000, 5_000_000, scale);
            case M -> scaled(workload, 5_000_000, 20_000, scale);
            case N, O -> scaled(workload, 20_000_000, 1_000, scale);
            case P, Q, R -> scaled(workload, 200_000, 10, scale);
            case S -> scaled(workload, 2_000_000, 200_000, scale);
        };
    }

    static Input scaled(Workload workload, long lines, long keys, double scale) {
        long scaledLines = Math.max(SMALL, Math.round(lines * scale));
        return new Input(
                workload, scaledLines, Math.max(10, Math.round((double) keys * scaledLines / lines)), scaledLines);
    }

    /** Ten times the lines, over the same keys. */
    Input tenfold() {
        return new Input(workload, 10 * lines, keys, 10 * lines);
    }

    /** The prefix that holds about this many events. */
    Input firstEvents(double events) {
        return new Input(
                workload, lines, keys, (long) Math.min((double) lines, Math.max(SMALL, events / eventsPerLine())));
    }

    long events() {
        return prefix * eventsPerLine();
    }

    long wholeEvents() {
        return lines * eventsPerLine();
    }

    String name() {
        return workload + "-" + lines + "-" + keys + "-" + prefix;
    }

    private int eventsPerLine() {
        return workload == Workload.A ? WORDS_PER_LINE : 1;
    }
}
