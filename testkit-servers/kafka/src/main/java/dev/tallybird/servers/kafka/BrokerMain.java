package dev.tallybird.servers.kafka;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The child process. It formats the log directory if need be and runs the broker, until its parent's end of the pipe closes. */
final class BrokerMain {
    private BrokerMain() {}

    public static void main(String[] arguments) {
        var watchdog = new Thread(BrokerMain::haltWithParent, "parent-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
        Logger.getLogger("").setLevel(Level.WARNING);
        String settings = arguments[0];
        String[] format = {"format", "--ignore-formatted", "-t", arguments[1], "-c", settings};
        int status = kafka.tools.StorageTool.execute(format, System.out);
        if (status != 0) {
            System.exit(status);
        }
        kafka.Kafka.main(new String[] {settings});
    }

    private static void haltWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
