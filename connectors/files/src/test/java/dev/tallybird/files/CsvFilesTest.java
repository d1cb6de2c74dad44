package dev.tallybird.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tallybird.source.Source;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvFilesTest {
    @TempDir
    Path directory;

    @Test
    void readsFilesAsPeopleSaveThem() throws IOException {
        for (String text : List.of(
                "name,amount\nann,1\nbob,2",
                "\uFEFF\"Amount\";\" NAME \"\r\n1;ann\r\n;\r\n\r\n2;bob\r\n",
                "\uFEFFsep=:\nname:amount\nann:1\nbob:2\n",
                "\"sep=;\"\nname;amount\nann;1\nbob;2\n",
                "\"Sales\" report, final\n\nby name\t\t\nid\tname\tamount\n7\tann\t1\n8\tbob\t2\n",
                "name|amount\nann|1\nname|amount\n\uFEFFname|amount\nbob|2\n",
                "name,amount,,\nann,1\nbob,2,,,,\n",
                "Name,name,amount\nx,ann,1\n5\" nail,bob,2\n")) {
            assertThat(read(text, "name", "amount")).as(text).containsExactly(List.of("ann", "1"), List.of("bob", "2"));
        }
    }

    @Test
    void aSpaceAfterEverySeparatorIsNoPartOfAField() throws IOException {
        Source<List<String>> source = source(
                "id, \"name, full\", note\n1, ann, \n2,bob,   x y\n3, \"c, \"\"d\"\", e\", \" f,\n g\"\n4, , 5\" nail\n",
                "name, full",
                "note");
        var expected = List.of(
                List.of("ann", ""), List.of("bob", "x y"), List.of("c, \"d\", e", " f,\n g"), List.of("", "5\" nail"));
        for (int size = 1; size < 100; size++) {
            assertThat(Reading.archived(source, size)).isEqualTo(expected);
            assertThat(new Follower<>(source).poll(size, true)).isEqualTo(expected);
        }
    }

    @Test
    void spacesAreKeptUnlessTheHeaderHasThemThroughout() throws IOException {
        assertThat(read("a, b,c\n1, 2, 3\n", "b", "c")).containsExactly(List.of(" 2", " 3"));
    }

    @Test
    void eachFileHasItsOwnHeaderAndSeparator() throws IOException {
        Files.writeString(directory.resolve("1.csv"), "a,b\n1,2\n");
        Files.writeString(directory.resolve("2.csv"), "");
        Files.writeString(directory.resolve("3.csv"), "b;a\n3,5;4\n");
        Source<String> source = CsvFiles.parsed(
                directory.toString(), CsvRowParser.of(List.of("b"), row -> row.get(0) + row.separator()), row -> 0);
        assertThat(Reading.archived(source)).containsExactly("2,", "3,5;");
        assertThat(new Follower<>(source).poll()).containsExactly("2,", "3,5;");
    }

    @Test
    void anInputWithNoHeaderAtAllIsRefusedInBatchAndAwaitedOnline() throws IOException {
        for (String text : List.of("", "\uFEFF\r\n")) {
            assertThatThrownBy(() -> read(text, "a")).hasMessageContaining("data.csv is empty");
            assertThat(new Follower<>(source(text, "a")).drain()).isEmpty();
        }
        assertThat(read("a,b\n", "a")).isEmpty();
    }

    @Test
    void aLoneColumnMayHoldItsOwnName() throws IOException {
        assertThat(read("word\nword\n", "word")).containsExactly(List.of("word"));
    }

    @Test
    void rowsCanBeCountedWithNoColumns() throws IOException {
        assertThat(read(";\na;b\n1,5;2\n3;4\n")).hasSize(2);
    }

    @Test
    void aBadHeaderIsRefusedBeforeAnyRowIsRead() throws IOException {
        Map.of(
                        "Title\nname;sum\nann;1\n",
                        "data.csv has no column 'amount'; its columns are name, sum",
                        "x,y\n",
                        "data.csv has no column 'name' or 'amount'; its columns are x, y",
                        "Name,NAME,amount\n",
                        "it could be 'Name' (column 1) or 'NAME' (column 2)",
                        "title\n".repeat(100) + "name,amount\n",
                        "has no column")
                .forEach((text, message) -> {
                    assertThatThrownBy(() -> source(text, "name", "amount")
                                    .archive()
                                    .orElseThrow()
                                    .offer(DateRange.ALL))
                            .hasMessageContaining(message);
                    assertThatThrownBy(() -> new Follower<>(source(text, "name", "amount")).reader.partitions(Map.of()))
                            .hasMessageContaining(message);
                });
    }

    @Test
    void aBadRowNamesItsLine() {
        Map.of(
                        "1\n", "the row has 1 field, but the header has 2",
                        "1,2,3\n", "the row has 3 fields, but the header has 2",
                        "1,\"2\n3,4\n", "a quote in this row is never closed",
                        "1,\"2\"x\n", "text follows the closing quote")
                .forEach((row, message) -> {
                    String text = "a,b\r\n\"x\r\ny\",z\r\n" + row;
                    assertThatThrownBy(() -> read(text, "a")).hasMessageContaining("data.csv:4: " + message);
                    assertThatThrownBy(() -> new Follower<>(source(text, "a")).drain())
                            .hasMessageContaining("data.csv:4: " + message);
                });
    }

    @Test
    void wideAndLongRowsAreRead() throws IOException {
        String names =
                String.join(",", IntStream.range(0, 100).mapToObj(i -> "c" + i).toList());
        String field = "line\n".repeat(3 << 20);
        List<List<String>> rows = read(names + "\n" + ",".repeat(99) + '"' + field + '"', "c99");
        assertThat(rows.equals(List.of(List.of(field)))).isTrue();
        assertThatThrownBy(() -> read("a,b\n1,\"" + field + field, "a"))
                .hasMessageEndingWith(
                        "data.csv:2: the row is longer than the limit of 16 MiB; is a quote never closed?");
    }

    @Test
    void agreesWithCsvSpectrum() throws IOException {
        Path spectrum = Path.of(System.getProperty("tallybird.root", "."), "../shared/data/csv-spectrum");
        assumeTrue(Files.isDirectory(spectrum), "csv-spectrum is absent");
        var member = Pattern.compile("\"(\\w+)\"\\s*:\\s*\"((?:\\\\.|[^\"\\\\])*)\"");
        List<Path> files = Location.children(spectrum.resolve("csvs"));
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            String json = Files.readString(
                    spectrum.resolve("json/" + file.getFileName().toString().replace(".csv", ".json")));
            var members = member.matcher(json).results().toList();
            String[] columns =
                    members.stream().map(found -> found.group(1)).distinct().toArray(String[]::new);
            List<String> expected = members.stream()
                    .map(found -> found.group(2).translateEscapes())
                    .toList();
            assertThat(expected).isNotEmpty();
            Source<List<String>> source = Reading.csv(file, columns);
            for (int size = 1; size <= Files.size(file); size++) {
                for (var rows : List.of(Reading.archived(source, size), new Follower<>(source).poll(size, true))) {
                    assertThat(rows.stream().flatMap(List::stream).toList())
                            .as("%s in pieces of %d", file, size)
                            .isEqualTo(expected);
                }
            }
        }
    }

    private Source<List<String>> source(String text, String... columns) throws IOException {
        return Reading.csv(Files.writeString(directory.resolve("data.csv"), text), columns);
    }

    private List<List<String>> read(String text, String... columns) throws IOException {
        return Reading.archived(source(text, columns));
    }
}
