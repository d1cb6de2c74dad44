package dev.tallybird.batch;

/** A line of a test's input. */
record Event(long time, String key, String text) {
    static final long HOUR = 3_600_000;

    static Event at(double hours, String key, String text) {
        return new Event(Math.round(hours * HOUR), key, text);
    }

    static Event parse(String line) {
        String[] fields = line.split(" ", -1);
        return new Event(Long.parseLong(fields[0]), fields[1], fields[2]);
    }

    String line() {
        return time + " " + key + " " + text;
    }
}
