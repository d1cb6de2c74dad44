package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.PlanException;
import dev.tallybird.TallybirdException;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Output;
import dev.tallybird.internal.plan.Plan;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.source.Archive;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Answers a wanted range of an output with the range that can be had and its pipes. Sources offer their complete prefix,
 * and where branches meet their ranges intersect. One factory serves a run, so its outputs see the same inputs.
 */
final class PipeFactory {
    private final Plan plan;
    private final Map<Request, Available> answers = new HashMap<>();

    PipeFactory(Plan plan) {
        this.plan = plan;
    }

    /**
     * Plans one output.
     *
     * @throws PlanException with the reason of every source that can offer nothing
     */
    Available produce(Output output, DateRange wanted) throws IOException {
        var reasons = new ArrayList<String>();
        for (Origin origin : plan.origins()) {
            var request = new Request(origin.step().id(), wanted);
            if (!answers.containsKey(request)) {
                try {
                    Archive.Offer offer =
                            origin.source().archive().orElseThrow().offer(wanted);
                    answers.put(request, new Available(offer.range(), List.of(new Pipe.Read(origin, offer.inputs()))));
                } catch (TallybirdException e) {
                    reasons.add(TallybirdException.describe(e));
                }
            }
        }
        if (!reasons.isEmpty()) {
            throw new PlanException(reasons);
        }
        for (Step step : plan.dataflow().upstreamOf(output.steps())) {
            if (!answers.containsKey(new Request(step.id(), wanted))) {
                Available inputs = meet(step.inputs(), wanted);
                answers.put(
                        new Request(step.id(), wanted),
                        new Available(inputs.range(), List.of(new Pipe.Apply(step, inputs.pipes()))));
            }
        }
        return meet(output.steps().stream().map(Step::id).toList(), wanted);
    }

    private Available meet(List<Integer> steps, DateRange wanted) {
        DateRange range = wanted;
        var pipes = new ArrayList<Pipe>();
        for (int step : steps) {
            Available branch = requireNonNull(answers.get(new Request(step, wanted)));
            range = range.intersect(branch.range());
            pipes.addAll(branch.pipes());
        }
        return new Available(range, pipes);
    }

    record Available(DateRange range, List<Pipe> pipes) {}

    private record Request(int step, DateRange wanted) {}
}
