package dev.tallybird.storm;

import dev.tallybird.storm.internal.topology.EmbeddedCluster;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps the embedded cluster up from the first test that needs it until all tests are over. */
final class SharedCluster implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(SharedCluster.class, key -> EmbeddedCluster.lease());
    }
}
