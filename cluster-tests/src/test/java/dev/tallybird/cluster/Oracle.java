package dev.tallybird.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the outputs must come to, worked out from plain arrays. It hears of each purchase before the topic does. */
final class Oracle {
    static final int USERS = 1_000;

    private final long[] spent = new long[USERS];
    private final int[] bought = new int[USERS];
    private final List<Integer> ticketById = new ArrayList<>();

    /** Returns the purchase's id. */
    synchronized int add(int user, int amount) {
        spent[user] += amount;
        ticketById.add(bought[user]++);
        return ticketById.size() - 1;
    }

    synchronized int purchases() {
        return ticketById.size();
    }

    synchronized int ticketOf(int id) {
        return ticketById.get(id);
    }

    /** A store's totals, with none for 0. Those of {@code sides} are added up over the sides. */
    synchronized Map<String, Long> totals(String store) {
        var totals = new TreeMap<String, Long>();
        for (int user = 0; user < USERS; user++) {
            switch (store) {
                case "spend" -> totals.put("user " + user, spent[user]);
                case "tickets" -> totals.put("user " + user, (long) bought[user]);
                case "sides" -> totals.merge("region " + user % 10, (long) bought[user], Long::sum);
                case "squares", "thousands" ->
                    totals.merge("region " + user % 10, spent[user] * spent[user], Long::sum);
                default -> throw new IllegalArgumentException(store);
            }
        }
        if (store.equals("thousands")) {
            long thousands = totals.values().stream()
                    .mapToLong(squares -> squares / 1000)
                    .sum();
            totals = new TreeMap<>(Map.of("all", thousands));
        }
        totals.values().removeIf(total -> total == 0);
        return totals;
    }
}
