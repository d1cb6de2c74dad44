/** The online store in PostgreSQL. */
@NullMarked
package dev.tallybird.jdbc;

import org.jspecify.annotations.NullMarked;
