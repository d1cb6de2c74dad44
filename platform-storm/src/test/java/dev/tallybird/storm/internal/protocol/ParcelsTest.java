package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class ParcelsTest {
    /** Version 1, the name {@code n}, the shape {@code s}, and a block of one cell with no key, the tag 5 and the value 7. */
    private static final String ENTRY = "01" + "6e00" + "7300" + "84" + "80858107";

    @Test
    void keepsItsStoredForm() {
        var parcels = new Parcels();
        parcels.blockFor(new Address("empty", "s"));
        parcels.blockFor(new Address("n", "s")).writeBytes(HexFormat.of().parseHex("80858107"));
        assertThat(HexFormat.of().formatHex(parcels.toEntry())).isEqualTo(ENTRY);

        var read = new ArrayList<String>();
        Parcels.unpack(HexFormat.of().parseHex(ENTRY + ENTRY), (address, cells) -> {
            while (cells.advance()) {
                read.add(address.name() + address.shape() + cells.tag());
            }
        });
        assertThat(read).containsExactly("ns5", "ns5");
    }

    @Test
    void refusesALaterVersion() {
        assertThatThrownBy(() -> Parcels.unpack(new byte[] {2}, (address, cells) -> {}))
                .hasMessageContaining("format version 2");
    }
}
