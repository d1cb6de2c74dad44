package dev.tallybird.cluster;

/** The jobs' event. On the topic it is three numbers with spaces between. */
record Purchase(long id, int user, long amount) {
    static Purchase parse(String text) {
        String[] fields = text.split(" ", -1);
        return new Purchase(Long.parseLong(fields[0]), Integer.parseInt(fields[1]), Long.parseLong(fields[2]));
    }
}
