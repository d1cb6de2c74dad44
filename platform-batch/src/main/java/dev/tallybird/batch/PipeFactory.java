package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.PlanException;
import dev.tallybird.TallybirdException;
import dev.tallybird.internal.plan.Origin;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.timeline.Basis;
import dev.tallybird.service.Service;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Input;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.Progress;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Answers a wanted range of an output with the range that can be had and the inputs that give it. Sources offer their complete
 * prefix, and where branches meet their ranges intersect. One factory serves a run, so its outputs see the same inputs.
 */
final class PipeFactory {
    private final Map<Request, Archive.Offer> offers = new HashMap<>();
    private final Map<Map.Entry<String, Input>, SourceInput> inputs = new HashMap<>();
    private final Set<String> sources;
    private final List<BatchTarget.Published> published;

    /** Takes the job's sources, and the newest publications of all its outputs. */
    PipeFactory(List<Origin> origins, List<BatchTarget.Published> published) {
        this.sources = origins.stream().map(Origin::id).collect(Collectors.toSet());
        this.published = published;
    }

    /**
     * Plans one output.
     *
     * @param needed the part of {@code wanted} that it does not cover yet
     * @throws PlanException with the reason of every source and service that can offer nothing
     */
    Pipe produce(OutputPlan output, DateRange wanted, DateRange needed) throws IOException {
        var reasons = new ArrayList<String>();
        var found = new ArrayList<SourceInput>();
        long sourcesEnd = wanted.end();
        boolean allDeclare = true;
        for (Origin origin : output.origins()) {
            try {
                Archive<?> archive = origin.source().archive().orElseThrow();
                var request = new Request(origin.step(), wanted);
                if (!offers.containsKey(request)) {
                    offers.put(request, archive.offer(wanted, recordedFrom(origin)));
                }
                Archive.Offer offer = requireNonNull(offers.get(request));
                sourcesEnd = Math.min(sourcesEnd, offer.range().end());
                allDeclare &= offer.range().hasEnd();
                found.addAll(inputsOf(origin.id(), archive, offer.inputs()));
            } catch (TallybirdException e) {
                reasons.add(TallybirdException.describe(e));
            }
        }
        long servicesEnd = Long.MAX_VALUE;
        for (Step join : output.joins()) {
            try {
                servicesEnd = Math.min(servicesEnd, answerableEnd(join.service(), needed));
            } catch (TallybirdException e) {
                reasons.add(join.label() + ": " + TallybirdException.describe(e));
            }
        }
        if (!reasons.isEmpty()) {
            throw new PlanException(reasons);
        }
        return new Pipe(found, sourcesEnd, allDeclare, servicesEnd);
    }

    List<SourceInput> inputsOf(String source, Archive<?> archive, List<Input> offered) {
        return offered.stream()
                .map(input -> inputs.computeIfAbsent(
                        Map.entry(source, input), key -> new SourceInput(source, archive, input)))
                .toList();
    }

    /** Includes the inputs of sources that the job no longer has, since a source's id can change with the job. */
    private List<Input> recordedFrom(Origin origin) {
        return published.stream()
                .flatMap(publication -> publication.progress().inputs().stream())
                .filter(old -> !Background.isIn(old))
                .filter(old -> old.source().equals(origin.id()) || !sources.contains(old.source()))
                .map(Progress.InputRecord::input)
                .distinct()
                .toList();
    }

    private static long answerableEnd(Service<?, ?> service, DateRange needed) throws IOException {
        DateRange available = needed.intersect(service.available(needed));
        if (available.start() > needed.start() && needed.hasStart() && !available.isEmpty()) {
            throw new TallybirdException(
                    service.describe() + " cannot answer for " + new DateRange(needed.start(), available.start()));
        }
        return service.timeline().isEmpty()
                ? available.end()
                : Math.min(
                        available.end(),
                        Basis.of(service.timeline().get(), needed).answerable().end());
    }

    /**
     * What an output can be made from.
     *
     * @param sourcesEnd the time from which some source may be incomplete
     * @param endIsDeclared whether every source vouches for all before that
     * @param servicesEnd the time from which some service cannot answer
     */
    record Pipe(List<SourceInput> inputs, long sourcesEnd, boolean endIsDeclared, long servicesEnd) {}

    private record Request(Step source, DateRange wanted) {}
}
