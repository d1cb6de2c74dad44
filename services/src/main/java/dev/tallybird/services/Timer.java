package dev.tallybird.services;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The passing of time, for the cache and for the pauses between retries. */
interface Timer {
    Timer SYSTEM = new Timer() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public void pause(Duration time) throws InterruptedException {
            TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(time));
        }
    };

    /** Only the difference between two readings has a meaning. */
    long nanos();

    void pause(Duration time) throws InterruptedException;
}
