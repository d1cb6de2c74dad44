package dev.tallybird.batch.internal;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.KeyGenerator;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.UserGroupInformation;

/** Loads, on a core that would be idle, what a JVM's first local job would load on one thread as it is submitted. */
public final class HadoopWarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private HadoopWarmUp() {}

    public static void start() {
        if (!STARTED.getAndSet(true)) {
            var thread = new Thread(HadoopWarmUp::load, "tallybird-hadoop-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void load() {
        try {
            UserGroupInformation.getCurrentUser();
            DefaultMetricsSystem.initialize("JobTracker");
            KeyGenerator.getInstance("HmacSHA1").generateKey();

            new Counters().findCounter(TaskCounter.MAP_INPUT_RECORDS);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            System.getLogger(HadoopWarmUp.class.getName())
                    .log(System.Logger.Level.DEBUG, "The job will meet this again, and report it", e);
        }
    }
}
