package dev.tallybird.batch;

import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Reachability;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Input;
import java.util.Comparator;
import java.util.List;

/** A batch computation over known inputs, as a tree whose branches may be shared. Pipes are equal only to themselves. */
abstract sealed class Pipe {
    private final Step step;
    private final List<Pipe> inputs;

    private Pipe(Step step, List<Pipe> inputs) {
        this.step = step;
        this.inputs = inputs;
    }

    /** The leaves under some pipes, each once, in the order of the job's sources. */
    static List<Read> readsOf(List<Pipe> roots) {
        return Reachability.from(roots, pipe -> pipe.inputs).stream()
                .sorted(Comparator.comparingInt((Pipe pipe) -> pipe.step.id()))
                .filter(Read.class::isInstance)
                .map(Read.class::cast)
                .toList();
    }

    /** The events in some inputs of one source. */
    static final class Read extends Pipe {
        final Origin origin;
        final List<Input> files;

        Read(Origin origin, List<Input> files) {
            super(origin.step(), List.of());
            this.origin = origin;
            this.files = files;
        }

        Archive<?> archive() {
            return origin.source().archive().orElseThrow();
        }
    }

    /** An operator applied to all that its inputs emit. */
    static final class Apply extends Pipe {
        Apply(Step step, List<Pipe> inputs) {
            super(step, inputs);
        }
    }
}
