package dev.tallybird.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class OptionsTest {
    @Test
    void theLaterSettingWinsForTheSameNameAndType() {
        Options first = Options.defaults(new CacheSize(1), new Reducers(2)).andForName("sum", new CacheSize(3));
        Options merged = first.and(Options.forName("sum", new CacheSize(4), new CacheSize(5)))
                .andDefaults(new Reducers(6));

        assertThat(merged.settings())
                .map(Object::toString)
                .containsExactlyInAnyOrder("CacheSize=1", "sum.CacheSize=5", "Reducers=6");
        assertThat(first.settings())
                .map(Object::toString)
                .containsExactly("CacheSize=1", "Reducers=2", "sum.CacheSize=3");
    }

    @Test
    void everyOptionReadsItsOwnText() {
        List<Option> options = List.of(
                new CacheSize(0),
                CacheSize.HEAP,
                new FlatMapParallelism(1024),
                new SinkParallelism(1),
                new Reducers(10_000),
                new MonoidIsCommutative(false));

        assertThat(options)
                .allSatisfy(option -> assertThat(Option.parse(option.getClass().getSimpleName(), option.valueText()))
                        .isEqualTo(option));
    }

    @Test
    void badTextIsRefusedByName() {
        assertThatThrownBy(() -> Option.parse("Cache", "1"))
                .hasMessageContainingAll("'Cache'", "CacheSize", "Reducers");
        assertThatThrownBy(() -> Option.parse("CacheSize", "-1")).hasMessageContaining("must not be negative");
        assertThatThrownBy(() -> Option.parse("Reducers", "1.5"))
                .hasMessage("Reducers takes a whole number, not '1.5'");
        assertThatThrownBy(() -> Option.parse("Reducers", "0")).hasMessageContaining("from 1 to 10000");
        assertThatThrownBy(() -> Option.parse("SinkParallelism", "1025")).hasMessageContaining("from 1 to 1024");
        assertThatThrownBy(() -> Option.parse("MonoidIsCommutative", "yes")).hasMessageContaining("true or false");
    }
}
