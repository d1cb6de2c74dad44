package dev.tallybird.storm.internal.protocol;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** Follows which of a board's orders one feeder has taken up, and answers those that it has carried out. */
final class Obedience {
    private final Board board;
    private final Share share;
    private final Map<Order, Long> taken = new EnumMap<>(Order.class);
    private final Map<Order, Long> done = new EnumMap<>(Order.class);

    Obedience(Board board, Share share) {
        this.board = board;
        this.share = share;
    }

    /** Answers again what the store has lost, and returns whether there is a new order. */
    boolean heed(Survey survey) throws IOException {
        for (Map.Entry<Order, Long> each : done.entrySet()) {
            if (survey.answerOf(each.getKey(), share.index()) < each.getValue()) {
                board.answer(survey, each.getKey(), each.getValue(), share);
            }
        }
        boolean isNew = false;
        for (Order order : Order.values()) {
            long ticket = survey.ticketOf(order);
            if (ticket > taken.getOrDefault(order, 0L)) {
                taken.put(order, ticket);
                // A drain takes in unfinished records, so one that a predecessor has done must not be done again.
                isNew |= survey.answerOf(order, share.index()) < ticket;
            }
        }
        return isNew;
    }

    boolean isStopped() {
        return taken.containsKey(Order.STOP);
    }

    /** Says that a drain has ended, and returns whether that leaves something to answer. */
    boolean drained() {
        boolean news = !done.equals(taken);
        done.putAll(taken);
        return news;
    }
}
