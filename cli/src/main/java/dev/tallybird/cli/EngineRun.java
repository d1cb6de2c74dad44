package dev.tallybird.cli;

import dev.tallybird.TallybirdException;
import dev.tallybird.job.UsageException;
import java.io.IOException;
import java.nio.file.Path;

/** Work that involves an engine: it logs to a file, and a signal interrupts it. */
interface EngineRun {
    void run() throws IOException;

    static Path logFile(Invocation invocation, String platform) {
        return EngineLog.file(logs(invocation), logName(invocation, platform));
    }

    static void logged(Invocation invocation, String platform, EngineRun work) {
        EngineLog log = EngineLog.open(logs(invocation), logName(invocation, platform));
        StopSignals.interrupt(Thread.currentThread(), invocation.terminal());
        try {
            work.run();
        } catch (UsageException e) {
            throw e;
        } catch (IOException | RuntimeException | Error e) {
            throw new TallybirdException(log.record(e), e);
        }
    }

    private static Path logs(Invocation invocation) {
        return invocation.arguments().data().resolve("logs");
    }

    private static String logName(Invocation invocation, String platform) {
        return invocation.job().name() + "-" + platform;
    }
}
