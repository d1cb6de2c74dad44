/** The embedded online store: sorted runs of cells, kept as pages in RocksDB. */
@NullMarked
package dev.tallybird.rocksdb;

import org.jspecify.annotations.NullMarked;
