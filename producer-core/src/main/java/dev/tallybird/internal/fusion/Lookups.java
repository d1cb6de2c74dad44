package dev.tallybird.internal.fusion;

import dev.tallybird.internal.plan.Step;
import dev.tallybird.service.Lookup;
import dev.tallybird.service.Service;
import java.io.IOException;

/** Opens the services of the joins in a chain. */
@FunctionalInterface
public interface Lookups {
    /** The chain closes the result. */
    Lookup<?, ?> open(Step join) throws IOException;

    /** The service's own history if it has one, and otherwise its present. */
    static Lookup<?, ?> ownView(Step join) throws IOException {
        Service<?, ?> service = join.service();
        return (service.history().isPresent()
                        ? service.history().get()
                        : service.present().orElseThrow())
                .open();
    }
}
