package dev.tallybird.internal.fusion;

import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.Timed;
import dev.tallybird.service.Lookup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** A join that asks its service for many keys at once. It answers the pairs that were announced to it, in their order. */
final class GatheredJoin<K, V, W> implements Push<Pair<K, V>> {
    private final Lookup<K, W> lookup;
    private final Push<Pair<K, V>> answering;
    private List<Timed<K>> announced = new ArrayList<>();
    private Iterator<Optional<W>> answers = Collections.emptyIterator();

    GatheredJoin(String label, Lookup<K, W> lookup, Push<Pair<K, Joined<V, W>>> next) {
        this.lookup = lookup;
        this.answering = new Pushes.LeftJoin<K, V, W>(
                label, (key, time) -> answers.hasNext() ? answers.next() : lookup.find(key, time), next);
    }

    /** A push that notes each key, and hands the pair to {@code wait}, which brings it here after the next {@link #fetch}. */
    Push<Pair<K, V>> announcing(Push<Pair<K, V>> wait) {
        return (pair, time) -> {
            announced.add(new Timed<>(pair.key(), time));
            wait.accept(pair, time);
        };
    }

    void fetch() {
        List<Timed<K>> keys = announced;
        discard();
        if (keys.isEmpty()) {
            return;
        }
        try {
            List<Optional<W>> found = lookup.findAll(keys);
            if (found.size() != keys.size()) {
                throw new IOException("a service gave " + found.size() + " answers for " + keys.size() + " keys");
            }
            answers = found.iterator();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException e) {
            // With no answers each key is asked for by itself, which shows whose fault it was.
        }
    }

    void discard() {
        announced = new ArrayList<>();
        answers = Collections.emptyIterator();
    }

    @Override
    public void accept(Pair<K, V> pair, long time) {
        answering.accept(pair, time);
    }
}
