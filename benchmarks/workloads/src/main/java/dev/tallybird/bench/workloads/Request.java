package dev.tallybird.bench.workloads;

import java.time.LocalDate;

/** An event of workload C: a line in the combined log format, stamped in UTC. */
public record Request(long time, String path, int status, long bytes) {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

    public static Request parse(String line) {
        int stamp = line.indexOf('[') + 1;
        int path = line.indexOf(' ', line.indexOf('"', stamp)) + 1;
        int pathEnd = line.indexOf(' ', path);
        int status = line.indexOf('"', pathEnd) + 2;
        int bytes = status + 4;
        return new Request(
                time(line, stamp),
                line.substring(path, pathEnd),
                number(line, status, 3),
                Long.parseLong(line, bytes, line.indexOf(' ', bytes), 10));
    }

    /** Reads {@code 01/Mar/2024:00:00:00}. A general formatter would cost more than any engine does. */
    public static long time(String text, int at) {
        int month = MONTHS.indexOf(text.substring(at + 3, at + 6)) / 3 + 1;
        long day = LocalDate.of(number(text, at + 7, 4), month, number(text, at, 2))
                .toEpochDay();
        long minute = (day * 24 + number(text, at + 12, 2)) * 60 + number(text, at + 15, 2);
        return (minute * 60 + number(text, at + 18, 2)) * 1000;
    }

    public PageHour key() {
        return new PageHour(path, status, time / Workload.HOUR);
    }

    public Traffic traffic() {
        return new Traffic(1, bytes, bytes);
    }

    private static int number(String text, int at, int digits) {
        return Integer.parseInt(text, at, at + digits, 10);
    }
}
