package dev.tallybird.examples.adclicks;

import java.math.BigDecimal;

/** Who pays for a campaign's clicks, and how much for each. */
record Terms(String advertiser, BigDecimal price) {}
