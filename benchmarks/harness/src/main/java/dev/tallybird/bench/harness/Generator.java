package dev.tallybird.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.bench.workloads.Trial;
import dev.tallybird.bench.workloads.Workload;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes an input from a fixed seed. A shorter prefix of the same input has the same first lines. */
final class Generator {
    private static final int[] STATUSES = {
        200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 200, 304, 304, 304, 301, 404, 500
    };
    private static final List<String> AGENTS = List.of(
            "Mozilla/5.0 (X11; Linux x86_64; rv:123.0) Gecko/20100101 Firefox/123.0",
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/122.0",
            "curl/8.5.0");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);
    private static final int[] LETTERS =
            "éñßøαβγδжзияשלم日本語データ한글🐦🌍abc".codePoints().toArray();

    /** Timed events are shuffled within runs of this many lines. */
    private static final int DISORDER = 512;

    private static final int CLIENTS_PER_PATH = 25;

    private final Input input;
    private final SplittableRandom random = new SplittableRandom(20_240_301);
    private final StringBuilder line = new StringBuilder();
    private final int[] shuffled = IntStream.range(0, DISORDER).toArray();

    private Generator(Input input) {
        this.input = input;
    }

    static void write(Input input, Path file) throws IOException {
        var generator = new Generator(input);
        generator.write(file, input.prefix(), generator.lines());
        if (input.workload().joinsTable()) {
            // A tenth of the keys have no row.
            generator.write(Trial.tableOf(file), input.keys() * 9 / 10, generator::amount);
        } else if (input.workload() == Workload.J) {
            var updates = new Generator(new Input(Workload.J, input.lines() / 10, input.keys(), input.lines() / 10));
            // Or the updates would have the keys of the first events, in the same order.
            updates.random.nextLong();
            updates.write(Trial.tableOf(file), updates.input.lines(), updates.lines());
        }
    }

    private void write(Path file, long count, LongConsumer lines) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long number = 0; number < count; number++) {
                line.setLength(0);
                lines.accept(number);
                out.append(line.append('\n'));
            }
        }
    }

    private LongConsumer lines() {
        return switch (input.workload()) {
            case A -> {
                Supplier<String> words = zipf(input.keys(), this::word);
                yield number -> line.append(
                        Stream.generate(words).limit(Input.WORDS_PER_LINE).collect(Collectors.joining(" ")));
            }
            case B, F -> number -> line.append(longKey()).append(' ').append(random.nextInt(1000));
            case C -> {
                Supplier<String> paths = zipf(input.keys(), this::path);
                yield number -> request(time(number), paths.get());
            }
            case D, J, K, S ->
                number -> line.append(time(number))
                        .append(' ')
                        .append(longKey())
                        .append(' ')
                        .append(random.nextInt(1000));
            case E -> {
                String[] labels = names(input.keys(), rank -> label());
                yield number -> line.append(labels[random.nextBoolean() ? 0 : random.nextInt(1, labels.length)])
                        .append(' ')
                        .append(random.nextInt(1000));
            }
            case G, H -> number -> amount(random.nextLong(input.keys()));
            case I -> number -> amount(random.nextBoolean() ? 0 : random.nextLong(input.keys()));
            case L -> this::amount;
            case M -> visits();
            case N, O -> number -> line.append(longKey()).append(' ').append(random.nextInt(1, 1_000_000));
            case P, Q, R -> number -> line.append(longKey()).append(' ').append(random.nextLong(1L << 40));
        };
    }

    /** Paths and clients are Zipf. Each path has a usual size, which responses scatter around. A few have a query, or no body. */
    private LongConsumer visits() {
        Supplier<String> paths = zipf(input.keys(), this::path);
        Supplier<String> clients = zipf(
                CLIENTS_PER_PATH * input.keys(),
                rank -> "10." + (rank >> 16) + "." + (rank >> 8 & 255) + "." + (rank & 255));
        return number -> {
            String path = paths.get();
            int status = STATUSES[random.nextInt(STATUSES.length)];
            double usual = 9 + new SplittableRandom(path.hashCode()).nextDouble(-2, 3);
            String size = status == 304 ? "-" : Long.toString(Math.round(Math.exp(usual + random.nextGaussian() / 2)));
            String query = random.nextInt(10) == 0 ? "?page=" + random.nextInt(100) : "";
            logLine(clients.get(), time(number), path + query, status, size);
        };
    }

    private String path(int rank) {
        return "/" + word(rank % 20) + "/" + word(rank) + ".html";
    }

    /** A line for the key of this rank. An odd multiplier scatters the ranks and gives no two the same key. */
    private void amount(long rank) {
        line.append(((rank + 1) * 0x9e37_79b9_7f4a_7c15L) & ((1L << 40) - 1))
                .append(' ')
                .append(random.nextInt(1000));
    }

    private String[] names(long count, IntFunction<String> name) {
        return IntStream.range(0, Math.toIntExact(count)).mapToObj(name).toArray(String[]::new);
    }

    /** Draws names with a probability inversely proportional to their rank. */
    private Supplier<String> zipf(long count, IntFunction<String> name) {
        String[] names = names(count, name);
        double[] cumulative = IntStream.rangeClosed(1, names.length)
                .mapToDouble(rank -> 1.0 / rank)
                .toArray();
        for (int rank = 1; rank < cumulative.length; rank++) {
            cumulative[rank] += cumulative[rank - 1];
        }
        return () -> {
            int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[names.length - 1]));
            return names[found < 0 ? -found - 1 : found];
        };
    }

    /** Common words are shorter, as in prose. */
    private String word(int rank) {
        var letters = new SplittableRandom(rank);
        int length = rank < 1000 ? letters.nextInt(2, 8) : letters.nextInt(5, 11);
        return new String(letters.ints(length, 'a', 'z' + 1).toArray(), 0, length);
    }

    /** Between 60 and 200 bytes of characters that take one to four bytes each. */
    private String label() {
        var label = new StringBuilder();
        for (int bytes = random.nextInt(60, 198); bytes > 0; ) {
            String letter = Character.toString(LETTERS[random.nextInt(LETTERS.length)]);
            label.append(letter);
            bytes -= letter.getBytes(UTF_8).length;
        }
        return label.toString();
    }

    /** One of the input's keys, which are scattered over twelve digits. */
    private long longKey() {
        return new SplittableRandom(random.nextLong(input.keys())).nextLong(1_000_000_000_000L);
    }

    /** Times are evenly spaced, and distinct while there are fewer lines than milliseconds. */
    private long time(long number) {
        int place = (int) (number % DISORDER);
        int pick = random.nextInt(place, DISORDER);
        int slot = shuffled[pick];
        shuffled[pick] = shuffled[place];
        shuffled[place] = slot;
        return Workload.START + (number - place + slot) * (Workload.DURATION / (input.lines() + DISORDER));
    }

    private void request(long time, String path) {
        logLine(
                "198.51.100." + random.nextInt(1, 255),
                time,
                path,
                STATUSES[random.nextInt(STATUSES.length)],
                Integer.toString(random.nextInt(100_000)));
    }

    private void logLine(String client, long time, String path, int status, String size) {
        line.append(client).append(" - - [");
        STAMP.formatTo(Instant.ofEpochMilli(time), line);
        line.append("] \"GET ").append(path).append(" HTTP/1.1\" ").append(status);
        line.append(' ')
                .append(size)
                .append(" \"-\" \"")
                .append(AGENTS.get(random.nextInt(AGENTS.size())))
                .append('"');
    }
}
