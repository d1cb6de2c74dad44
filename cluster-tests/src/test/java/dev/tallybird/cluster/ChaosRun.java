package dev.tallybird.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Random;

/** Causes one fault after another under steady load. After each, every output must catch up with what was produced meanwhile. */
final class ChaosRun {
    private static final int PURCHASES_PER_STEP = 20;

    private ChaosRun() {}

    public static void main(String[] arguments) throws Exception {
        int faults = Integer.parseInt(arguments[0]);
        long seed = Long.parseLong(arguments[1]);
        long began = System.nanoTime();
        var rig = new Rig(Workspace.open("chaos"));
        rig.deploy(2, 2, 2);

        var oracle = new Oracle();
        var load = new Load(rig.brokers(), oracle, seed);
        var audits = new ArrayList<Audit>();
        Rig.STORES.forEach(name -> audits.add(new StoreAudit(rig.direct(name), oracle)));
        audits.add(new SinkAudit(rig.brokers(), oracle));
        Repeater writer = load.steadily(PURCHASES_PER_STEP);
        var reader = new Repeater("reader", 100, () -> audits.forEach(Audit::look));
        Repeater.Step awaitProgress = () -> {
            // Only purchases from after the fault show that the job has come through it.
            int before = oracle.purchases();
            Await.until("more load", () -> {
                writer.check();
                return oracle.purchases() > before;
            });
            Audit.awaitProgress(audits, writer, reader);
        };
        awaitProgress.run();

        var random = new Random(seed);
        List<Fault> dealt = Fault.deal(faults, random);
        var saboteur = new Saboteur(rig, random, awaitProgress);
        var caused = new EnumMap<Fault, Integer>(Fault.class);
        System.out.printf("Seed %d.%n   # time     purchases  lasted  caught up  fault%n", seed);
        for (int i = 0; i < faults; i++) {
            Thread.sleep(random.nextInt(500));
            System.out.printf("%4d %tT %,9d", i + 1, LocalTime.now(ZoneId.systemDefault()), oracle.purchases());
            long struck = System.nanoTime();
            String done = dealt.get(i).toString();
            try {
                done = saboteur.cause(dealt.get(i));
                long healed = System.nanoTime();
                awaitProgress.run();
                System.out.printf(" %5.1f s %8.1f s", (healed - struck) / 1e9, (System.nanoTime() - healed) / 1e9);
            } finally {
                System.out.println("  " + done);
            }
            caused.merge(dealt.get(i), 1, Integer::sum);
        }

        writer.stop();
        load.flush();
        assertThat(rig.deployment.halts()).isEmpty();
        rig.deployment.stop();
        reader.stop();
        for (Audit audit : audits) {
            audit.requireExact();
            System.out.println(audit);
        }
        System.out.printf(
                "%s%nExact after %d faults and %,d purchases, in %.0f s. No total read high or fell.%n",
                caused, faults, oracle.purchases(), (System.nanoTime() - began) / 1e9);
    }
}
