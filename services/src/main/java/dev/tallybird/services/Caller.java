package dev.tallybird.services;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls on a client from a bounded pool, with time-outs and retries. Owned by one thread.
 *
 * <p>A call that has timed out keeps its thread until it returns, so a stalled store never gets more calls than the policy allows.
 */
final class Caller<C extends Closeable> implements Closeable {
    private final String name;
    private final Services.Opener<C> opener;
    private final CallPolicy policy;
    private final Timer timer;
    private final ExecutorService pool;
    private @Nullable CompletableFuture<C> client;

    Caller(String name, Services.Opener<C> opener, CallPolicy policy, Timer timer) {
        this.name = name;
        this.opener = opener;
        this.policy = policy;
        this.timer = timer;
        this.pool = Executors.newFixedThreadPool(policy.concurrency(), this::newThread);
    }

    /** The results of all the calls, in any order. A call that has succeeded is not repeated. */
    <R> List<R> callAll(List<? extends Call<C, R>> calls) throws IOException {
        var results = new ArrayList<R>(calls.size());
        var pending = new ArrayList<Pending<R>>(calls.size());
        calls.forEach(call -> pending.add(new Pending<>(call)));
        try {
            while (!pending.isEmpty()) {
                attempt(pending, results);
                pending.removeIf(each -> each.succeeded);
                if (!pending.isEmpty()) {
                    prepareRetry(Collections.max(pending, Comparator.comparingInt(each -> each.failures)));
                }
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + name);
        }
    }

    @Override
    public void close() throws IOException {
        pool.shutdownNow();
        try {
            await(closeClient());
            // A call that ignores both the interrupt and the closing is left to its daemon thread.
            pool.awaitTermination(timeoutNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw failure("cannot close " + name, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private <R> void attempt(List<Pending<R>> pending, List<R> results) throws InterruptedException {
        C open;
        try {
            open = openClient();
        } catch (ExecutionException | TimeoutException e) {
            pending.get(0).fail(e);
            return;
        }
        var running = new ArrayList<Future<R>>(pending.size());
        try {
            pending.forEach(each -> running.add(pool.submit(() -> each.call.on(open))));
            // Once the store looks down, waiting for each of the other calls would only multiply the delay.
            int failuresToBear = policy.concurrency();
            for (int i = 0; i < pending.size(); i++) {
                if (failuresToBear > 0 || running.get(i).isDone()) {
                    try {
                        results.add(await(running.get(i)));
                        pending.get(i).succeeded = true;
                    } catch (ExecutionException | TimeoutException e) {
                        pending.get(i).fail(e);
                        failuresToBear = e instanceof TimeoutException ? 0 : failuresToBear - 1;
                    }
                }
            }
        } finally {
            // From the last, so that a thread which is set free finds nothing queued.
            for (int i = running.size() - 1; i >= 0; i--) {
                running.get(i).cancel(true);
            }
        }
    }

    private void prepareRetry(Pending<?> worst) throws IOException, InterruptedException {
        Exception cause = requireNonNull(worst.lastFailure);
        try {
            await(closeClient());
        } catch (ExecutionException | TimeoutException e) {
            cause.addSuppressed(e);
        }
        if (worst.failures > policy.retries()) {
            throw failure(name + " failed " + (worst.failures == 1 ? "once" : worst.failures + " times"), cause);
        }
        timer.pause(policy.pauseAfter(worst.failures));
    }

    private C openClient() throws ExecutionException, TimeoutException, InterruptedException {
        if (client != null) {
            return await(client);
        }
        var opened = new CompletableFuture<C>();
        client = opened;
        Future<?> opening = pool.submit(() -> opened.complete(requireNonNull(opener.open(), "the client is null")));
        try {
            await(opening);
            return await(opened);
        } finally {
            opening.cancel(true);
        }
    }

    /** Closes on a thread of its own, since stalled calls may hold the pool. A client that opens too late is closed then. */
    private Future<?> closeClient() {
        CompletableFuture<C> last = client;
        client = null;
        if (last == null) {
            return CompletableFuture.completedFuture(null);
        }
        Future<?> closing = last.thenAcceptAsync(
                Caller::closeUnchecked, task -> newThread(task).start());
        return last.isDone() ? closing : CompletableFuture.completedFuture(null);
    }

    private static void closeUnchecked(Closeable client) {
        try {
            client.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <R> R await(Future<R> future) throws ExecutionException, TimeoutException, InterruptedException {
        return future.get(timeoutNanos(), TimeUnit.NANOSECONDS);
    }

    private long timeoutNanos() {
        return TimeUnit.NANOSECONDS.convert(policy.timeout());
    }

    private IOException failure(String what, Exception waiting) {
        Throwable cause = waiting.getCause();
        String why = cause == null
                ? "no answer within " + TimeUnit.MILLISECONDS.convert(policy.timeout()) + " ms"
                : TallybirdException.describe(cause);
        return new IOException(what + ": " + why, waiting);
    }

    private Thread newThread(Runnable task) {
        var thread = new Thread(task, "tallybird-lookup " + name);
        thread.setDaemon(true);
        return thread;
    }

    /** One request. It may be made again, even while an earlier try is still running. */
    interface Call<C, R> {
        R on(C client) throws IOException;
    }

    private final class Pending<R> {
        final Call<C, R> call;
        boolean succeeded;
        int failures;

        @Nullable
        Exception lastFailure;

        Pending(Call<C, R> call) {
            this.call = call;
        }

        void fail(Exception failure) {
            failures++;
            lastFailure = failure;
        }
    }
}
