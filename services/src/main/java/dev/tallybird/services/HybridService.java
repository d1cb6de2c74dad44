package dev.tallybird.services;

import dev.tallybird.service.Service;

/** A service for each layer. Neither side is itself a hybrid. */
record HybridService<K, W>(Service<K, W> batchSide, Service<K, W> onlineSide) implements Service<K, W> {
    @Override
    public String describe() {
        return batchSide.describe() + " in batch, and " + onlineSide.describe() + " online";
    }
}
