package dev.tallybird.cli;

import dev.tallybird.job.Deployer;
import dev.tallybird.job.JobOption;
import dev.tallybird.job.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options that choose a Storm cluster. */
final class Clusters {
    static final String STORM = "storm";
    static final JobOption NIMBUS = new JobOption(
            "--nimbus", "HOST[:PORT]", "the Storm cluster; under 'storm jar', that of storm.yaml by default");
    static final JobOption TOPOLOGY = new JobOption("--topology", "NAME", "its name there; the job's by default");
    static final JobOption TOPOLOGY_JAR =
            new JobOption("--topology-jar", "FILE", "the jar to submit; by default that of 'storm jar', or a new one");

    private static final int MAX_PORT = 65_535;

    private Clusters() {}

    static Deployer deployer(Invocation invocation) {
        if (invocation.catalog().platform(STORM) instanceof Deployer deployer) {
            return deployer;
        }
        throw new UsageException("the storm platform on the class path cannot deploy");
    }

    static boolean isChosen(Invocation invocation) {
        return invocation.line().has(NIMBUS) || jarOfStorm().isPresent();
    }

    static Optional<Path> givenJar(Invocation invocation) {
        return invocation
                .arguments()
                .find(TOPOLOGY_JAR)
                .or(Clusters::jarOfStorm)
                .map(Path::of);
    }

    static Deployer.Site site(Invocation invocation) {
        var settings = new HashMap<>(invocation.engineSettings().transformed(Map.of()));
        if (invocation.line().has(NIMBUS) || jarOfStorm().isEmpty()) {
            String address = invocation.arguments().require(NIMBUS);
            Matcher parts = Pattern.compile("([\\w.-]+|\\[[0-9a-fA-F:.]+])(?::([1-9][0-9]{0,4}))?")
                    .matcher(address);
            if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > MAX_PORT)) {
                throw new UsageException("--nimbus takes HOST or HOST:PORT, not '" + address + "'");
            }
            settings.put("nimbus.seeds", List.of(parts.group(1)));
            if (parts.group(2) != null) {
                settings.put("nimbus.thrift.port", Integer.valueOf(parts.group(2)));
            }
        }
        return new Deployer.Site(
                settings,
                invocation.arguments().find(TOPOLOGY).orElse(invocation.job().name()));
    }

    private static Optional<String> jarOfStorm() {
        return Optional.ofNullable(System.getProperty("storm.jar"));
    }
}
