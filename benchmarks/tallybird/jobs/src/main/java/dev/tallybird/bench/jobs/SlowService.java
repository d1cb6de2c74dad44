package dev.tallybird.bench.jobs;

import dev.tallybird.bench.workloads.Groups;
import dev.tallybird.codec.Codecs;
import dev.tallybird.service.Service;
import dev.tallybird.services.KeyValueService;
import dev.tallybird.services.Services;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.stream.Collectors;

/** Workload L's service, whose every call sleeps for a millisecond, however many keys it asks for. */
final class SlowService {
    private SlowService() {}

    static Service<Long, Long> of(String variant) {
        return switch (variant) {
            case "single-get" -> singleGet();
            case "blocking" -> singleGet().withConcurrency(1);
            default ->
                Services.multiGet("groups", Codecs.longs(), () -> keys -> {
                    roundTrip();
                    return keys.stream().collect(Collectors.toMap(key -> key, Groups::of));
                });
        };
    }

    private static KeyValueService<Long, Long> singleGet() {
        return Services.singleGet("groups", Codecs.longs(), () -> key -> {
            roundTrip();
            return Optional.of(Groups.of(key));
        });
    }

    private static void roundTrip() throws InterruptedIOException {
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
