package dev.tallybird.testkit;

/**
 * What a job means on every platform. Extend it in a platform's tests, and implement {@link Harness}. The expected results come
 * from plain collections, never from another platform.
 *
 * <p>Beside the fixed laws it runs seeded random graphs. These system properties choose them:
 *
 * <ul>
 *   <li>{@code tallybird.graphs}: how many of each set, 24 by default
 *   <li>{@code tallybird.seed}: the first one's seed, 0 by default
 * </ul>
 *
 * <p>Every event is dated before 1971.
 */
public abstract class PlatformContract
        implements Harness, OperatorLaws, ShapeLaws, SumLaws, ServiceLaws, OwnStoreLaws, FailureLaws, RandomGraphLaws {
    protected PlatformContract() {}
}
