package dev.tallybird.examples.cells;

/** A cell that cannot be read. The message completes a sentence whose subject is the cell. */
final class BadCell extends RuntimeException {
    BadCell(String predicate) {
        super(predicate);
    }
}
