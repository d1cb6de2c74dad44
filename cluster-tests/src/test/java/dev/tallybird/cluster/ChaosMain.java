package dev.tallybird.cluster;

import dev.tallybird.servers.storm.LoopbackNamespace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What {@code bin/chaos} starts, with the number of faults and the seed. */
public final class ChaosMain {
    private ChaosMain() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Optional<String> obstacle = LoopbackNamespace.obstacle();
        obstacle.ifPresent(System.err::println);
        System.exit(
                obstacle.isPresent()
                        ? 1
                        : LoopbackNamespace.run(ChaosRun.class, List.of(arguments), System.out::println));
    }
}
