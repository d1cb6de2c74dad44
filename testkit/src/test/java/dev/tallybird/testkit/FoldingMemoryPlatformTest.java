package dev.tallybird.testkit;

import dev.tallybird.memory.MemoryPlan;

/** Random folding stays within what a platform may do, and the laws ask for nothing that depends on it. */
class FoldingMemoryPlatformTest extends MemoryPlatformTest {
    @Override
    MemoryPlan adjusted(MemoryPlan plan) {
        return plan.folding(1);
    }
}
