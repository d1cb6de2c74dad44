package dev.tallybird.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.codec.Codec;
import dev.tallybird.codec.Codecs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Errors on a web server's log, hourly weather and a novel. Skipped where those files are absent. */
class RealDataTest {
    private static final Codec<String> TEXT = Codecs.string();

    private record Hit(String client, String day, String path, double size) {}

    @Test
    void countsTheClientsOfALog() throws IOException {
        List<Hit> hits = hits();
        checkDistinct(hits.stream().map(Hit::client).toList());
        checkDistinct(hits.stream().map(Hit::path).toList());
        for (List<Hit> ofOnePage :
                hits.stream().collect(Collectors.groupingBy(Hit::path)).values()) {
            checkDistinct(ofOnePage.stream().map(Hit::client).toList());
        }
    }

    @Test
    void findsTheQuantilesOfResponseSizes() throws IOException {
        List<Hit> hits = hits();
        Oracles.checkQuantiles(hits.stream().map(Hit::size).toList(), 0.01);
        for (List<Hit> ofOneDay :
                hits.stream().collect(Collectors.groupingBy(Hit::day)).values()) {
            Oracles.checkQuantiles(ofOneDay.stream().map(Hit::size).toList(), 0.01);
        }
    }

    @Test
    void findsTheQuantilesOfDewPoints() throws IOException {
        List<String> lines = lines("weather/weather.csv");
        int column = List.of(lines.get(0).split(",", -1)).indexOf("dewp");
        List<Double> dewPoints = lines.stream()
                .skip(1)
                .map(line -> line.split(",", -1)[column])
                .filter(cell -> !cell.equals("NA"))
                .map(Double::valueOf)
                .toList();

        assertThat(dewPoints).anyMatch(degrees -> degrees < 0);
        Oracles.checkQuantiles(dewPoints, 0.001);
    }

    @Test
    void countsWordsAndPages() throws IOException {
        List<String> words = words();
        List<String> pages = hits().stream().map(Hit::path).toList();
        checkDistinct(words);
        Oracles.checkCountMin(TEXT, words, 0.001, 0.999);
        Oracles.checkCountMin(TEXT, pages, 0.01, 0.99);
        Oracles.checkHeavyHitters(TEXT, words, 0.01);
        Oracles.checkHeavyHitters(TEXT, pages, 0.02);
    }

    @Test
    void comparesTheHalvesOfABook() throws IOException {
        List<String> words = words();
        List<String> first = words.subList(0, words.size() / 2);
        List<String> second = words.subList(words.size() / 2, words.size());
        var minHash = Sketches.minHash(TEXT);
        Estimate similarity = Oracles.sketch(minHash, first).similarity(Oracles.sketch(minHash, second));
        assertThat(Oracles.jaccard(first, second)).isBetween(similarity.lower(), similarity.upper());

        Set<String> seen = new HashSet<>(first);
        List<String> unseen =
                second.stream().distinct().filter(word -> !seen.contains(word)).toList();
        BloomFilter<String> filter = Oracles.sketch(Sketches.bloomFilter(TEXT, seen.size(), 0.05), first);
        double expected = filter.falsePositiveRate() * unseen.size();
        assertThat(first).allMatch(filter::mightContain);
        assertThat((double) unseen.stream().filter(filter::mightContain).count())
                .isCloseTo(expected, within(3 * Math.sqrt(expected)));
    }

    @Test
    void keepsTheSizesOfALogExactly() throws IOException {
        List<Integer> sizes = hits().stream().map(hit -> (int) hit.size()).toList();
        assertThat(Oracles.sketch(Sketches.bitmap(), sizes).stream().boxed().toList())
                .isEqualTo(List.copyOf(new TreeSet<>(sizes)));
    }

    private static void checkDistinct(List<String> items) {
        Estimate estimate = Oracles.sketch(Sketches.distinctCount(TEXT), items).estimate();
        assertThat((double) new HashSet<>(items).size()).isBetween(estimate.lower(), estimate.upper());
    }

    private static List<Hit> hits() throws IOException {
        return lines("weblog/apache_logs").stream()
                .map(line -> line.split(" ", -1))
                .map(fields -> new Hit(
                        fields[0],
                        fields[3].substring(1, 12),
                        fields[6],
                        fields[9].equals("-") ? 0 : Double.parseDouble(fields[9])))
                .toList();
    }

    private static List<String> words() throws IOException {
        return lines("book/alice-11-0.txt").stream()
                .flatMap(line -> Stream.of(line.split(" ", -1)))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static List<String> lines(String name) throws IOException {
        Path file = Path.of(System.getProperty("tallybird.root", "."), "../shared/data", name);
        assumeTrue(Files.exists(file), file + " is absent");
        return Files.readAllLines(file);
    }
}
