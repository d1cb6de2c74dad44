package dev.tallybird.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.servers.storm.LoopbackNamespace;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class DeploymentTest {
    @Test
    void aJobOnARealClusterStaysExactThroughAKillARedeployAndABadRecord() throws Exception {
        LoopbackNamespace.obstacle().ifPresent(Assumptions::abort);
        var lines = new ArrayList<String>();

        int status = LoopbackNamespace.run(DeploymentRun.class, List.of(), lines::add);

        assertThat(status).as(String.join("\n", lines)).isZero();
    }
}
