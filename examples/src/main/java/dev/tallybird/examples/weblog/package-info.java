/** Traffic per page and day, from a web server's access log. */
@NullMarked
package dev.tallybird.examples.weblog;

import org.jspecify.annotations.NullMarked;
