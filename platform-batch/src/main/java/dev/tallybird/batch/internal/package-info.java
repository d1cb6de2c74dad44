/** The MapReduce job. Mappers sum into tables and shuffle them as sorted blocks; reducers merge the blocks into parts. */
@NullMarked
package dev.tallybird.batch.internal;

import org.jspecify.annotations.NullMarked;
