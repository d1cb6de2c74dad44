package dev.tallybird.files;

import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import dev.tallybird.source.Events;

/** Each line that is not blank, through a parser. */
record ParsedLineFormat<T>(Fn<String, T> parser, EventTime<? super T> time) implements Format<T> {
    @Override
    public Events<T> events(Layout layout, Records lines) {
        return new ParsedEvents<T>(lines, time) {
            @Override
            boolean accept(String text) {
                return !text.isBlank();
            }

            @Override
            T parse(String text) {
                return parser.apply(text);
            }
        };
    }
}
