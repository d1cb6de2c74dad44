package dev.tallybird.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdClicksTest {
    private static final String JOB = " ad-clicks --input clicks.csv --campaigns campaigns.csv";
    private static final Instant START = Instant.parse("2024-03-01T00:00:00Z");
    private static final int MINUTES = 600;
    private static final String MIDDLE = "2024-03-01T05:00:00Z";

    private record Change(int minute, int campaign, String advertiser, String price) {}

    private record Click(int minute, int campaign) {}

    private final List<Change> changes = new ArrayList<>();
    private final List<Click> clicks = new ArrayList<>();

    @TempDir
    Path directory;

    private Launcher launcher;

    /** Neither file is in time order, and many clicks share their minute with a change. */
    @BeforeEach
    void writeInputs() throws IOException {
        launcher = new Launcher(directory);
        var random = new SplittableRandom(4);
        for (int i = 0; i < 300; i++) {
            boolean ends = random.nextInt(8) == 0;
            changes.add(new Change(
                    random.nextInt(-30, MINUTES),
                    random.nextInt(12),
                    ends ? "" : "advertiser" + random.nextInt(5),
                    ends ? "" : BigDecimal.valueOf(random.nextInt(1, 50_000), 4).toPlainString()));
        }
        for (int i = 0; i < 5000; i++) {
            clicks.add(new Click(random.nextInt(MINUTES), random.nextInt(13)));
        }
        writeChanges();
        Files.writeString(
                directory.resolve("clicks.csv"),
                clicks.stream()
                        .map(click -> "c" + click.campaign() + "," + time(click.minute()) + "\n")
                        .collect(Collectors.joining("", "campaign,time\n", "")));
    }

    @Test
    void memory() throws Exception {
        Launcher.Outcome outcome = launcher.run("run" + JOB + " --platform memory");

        assertThat(outcome.rows()).hasSize(5).isEqualTo(plainLoop(MINUTES));
        assertThat(outcome.err()).contains(unchargedLine());
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "batch --set clicks.BroadcastLimit=0", "storm --until-idle"})
    void oneLayer(String platform) throws Exception {
        Launcher.Outcome outcome = launcher.run("run" + JOB + " --platform " + platform);

        assertThat(outcome.rows()).isEmpty();
        assertThat(launcher.run("dump ad-clicks").rows()).isEqualTo(plainLoop(MINUTES));
        assertThat(outcome.err()).contains(unchargedLine());
    }

    @Test
    void splitBetweenTheLayersAndThenCorrected() throws Exception {
        launcher.run("run" + JOB + " --platform batch --to " + MIDDLE).rows();
        launcher.run("run" + JOB + " --platform storm --until-idle").rows();

        assertThat(launcher.run("dump ad-clicks --layer offline").rows()).isEqualTo(plainLoop(MINUTES / 2));
        List<String> before = plainLoop(MINUTES);
        assertThat(launcher.run("dump ad-clicks").rows()).isEqualTo(before);

        changes.add(new Change(100, 12, "latecomer", "0.1"));
        writeChanges();
        launcher.run("run" + JOB + " --platform batch").rows();

        assertThat(launcher.run("dump ad-clicks").rows())
                .isEqualTo(plainLoop(MINUTES))
                .isNotEqualTo(before);
    }

    @Test
    void aBadCampaignStopsTheJobEvenWithATrap() throws Exception {
        changes.add(new Change(0, 1, "advertiser1", ""));
        writeChanges();

        launcher.run("run" + JOB + " --platform memory --trap bad").assertFailed(1, "campaigns.csv:302", "give both");
    }

    @Test
    void explainNeedsNoInputs() throws Exception {
        assertThat(launcher.run("explain ad-clicks --platform batch").rows())
                .anyMatch(line -> line.contains("the change log"));
    }

    private List<String> plainLoop(int endMinute) {
        var prices = new TreeMap<String, List<BigDecimal>>();
        for (Click click : clicks) {
            termsOf(click)
                    .filter(terms -> click.minute() < endMinute)
                    .ifPresent(terms -> prices.computeIfAbsent(terms.advertiser(), advertiser -> new ArrayList<>())
                            .add(new BigDecimal(terms.price())));
        }
        var rows = new ArrayList<String>();
        prices.forEach((advertiser, all) -> rows.add(advertiser + "\t" + all.size() + "\t"
                + all.stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .stripTrailingZeros()
                        .toPlainString()));
        return rows;
    }

    private Optional<Change> termsOf(Click click) {
        return changes.stream()
                .filter(change -> change.campaign() == click.campaign() && change.minute() < click.minute())
                .reduce((newest, next) -> next.minute() >= newest.minute() ? next : newest)
                .filter(change -> !change.advertiser().isEmpty());
    }

    private String unchargedLine() {
        return "clicks with no campaign: "
                + clicks.stream().filter(click -> termsOf(click).isEmpty()).count();
    }

    private void writeChanges() throws IOException {
        Files.writeString(
                directory.resolve("campaigns.csv"),
                changes.stream()
                        .map(change -> time(change.minute()) + ",c" + change.campaign() + "," + change.advertiser()
                                + "," + change.price() + "\n")
                        .collect(Collectors.joining("", "time,campaign,advertiser,price\n", "")));
    }

    private static Instant time(int minute) {
        return START.plusSeconds(60L * minute);
    }
}
