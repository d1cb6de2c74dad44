/** Local text and CSV files as sources, and text files as a sink. */
@NullMarked
package dev.tallybird.files;

import org.jspecify.annotations.NullMarked;
