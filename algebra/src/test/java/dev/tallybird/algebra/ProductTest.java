package dev.tallybird.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.codec.Codecs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProductTest {
    private record Page(long hits, Set<String> clients) {}

    private record Holder(Page page) {}

    private record Sorted(TreeSet<String> clients) {}

    private static final Monoid<Set<String>> CLIENTS = Monoids.set(Codecs.string());
    private static final Monoid<Page> PAGES =
            Monoids.product(Page.class, Map.of("hits", Monoids.longSum(), "clients", CLIENTS));

    @Test
    void sumsEachComponentItsOwnWay() {
        var random = new SplittableRandom(1);
        List<BuiltIn.Totals> values =
                Stream.generate(() -> BuiltIn.totals(random)).limit(100).toList();

        assertThat(BuiltIn.totalsSum().sumAll(values))
                .isEqualTo(new BuiltIn.Totals(
                        values.stream().mapToLong(BuiltIn.Totals::count).sum(),
                        values.stream().mapToInt(BuiltIn.Totals::least).min().orElseThrow(),
                        values.stream()
                                .mapToDouble(BuiltIn.Totals::greatest)
                                .max()
                                .orElseThrow(),
                        values.stream().anyMatch(BuiltIn.Totals::any),
                        values.stream().mapToLong(BuiltIn.Totals::boxed).sum()));
    }

    @Test
    void hasAZeroWhenEveryComponentDoes() {
        assertThat(PAGES.zero()).isEqualTo(new Page(0, Set.of()));
        assertThat(BuiltIn.totalsSum()).isNotInstanceOf(Monoid.class);
    }

    @Test
    void refusesWrongNames() {
        assertThatThrownBy(() -> Monoids.product(Page.class, Map.of("hit", Monoids.longSum(), "clients", CLIENTS)))
                .hasMessage("Page.hits has no semigroup; the names given are [clients, hit]");
        assertThatThrownBy(() -> Monoids.product(
                        Page.class, Map.of("hits", Monoids.longSum(), "clients", CLIENTS, "size", Monoids.longSum())))
                .hasMessage("Page has no component 'size'; it has [hits, clients]");
    }

    @Test
    void refusesWrongTypes() {
        assertThatThrownBy(() -> Monoids.product(Page.class, Map.of("hits", Monoids.intSum(), "clients", CLIENTS)))
                .hasMessage("Page.hits has the type long, but was given something for 'int'");
        assertThatThrownBy(() -> Monoids.product(
                        Page.class, Map.of("hits", Monoids.longSum(), "clients", Monoids.set(Codecs.longs()))))
                .hasMessageContainingAll("Page.clients", "Set<java.lang.String>", "set<long>");
        assertThatThrownBy(() -> Monoids.product(Sorted.class, Map.of("clients", CLIENTS)))
                .hasMessageContainingAll("Sorted.clients", "TreeSet");
        assertThatThrownBy(() -> Semigroups.product(Holder.class, Map.of("page", BuiltIn.totalsSum())))
                .hasMessageContaining("Holder.page has the type");
    }

    @Test
    void namesANullComponent() {
        assertThatThrownBy(() -> PAGES.sumAll(List.of(new Page(1, null)))).hasMessageContaining("Page.clients is null");
    }

    @Test
    void aComponentNeverWraps() {
        assertThatThrownBy(() -> PAGES.sumAll(List.of(new Page(Long.MAX_VALUE, Set.of()), new Page(1, Set.of()))))
                .isInstanceOf(ArithmeticException.class);
    }
}
