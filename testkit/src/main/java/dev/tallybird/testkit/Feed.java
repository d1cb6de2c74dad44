package dev.tallybird.testkit;

import dev.tallybird.Timed;
import dev.tallybird.source.Source;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;

/**
 * Events in several files, which are also the partitions of a log.
 *
 * @param cut the most events in a split or a chunk
 */
record Feed(String name, List<List<Entry>> files, int cut) implements Serializable {
    String fileName(int file) {
        return name + "/" + file;
    }

    /** The files as they stand at {@code stage}. Apart from the first, an empty one does not exist yet. */
    Source<Entry> at(int stage) {
        var arrived = new TreeMap<String, List<Timed<Entry>>>();
        for (int file = 0; file < files.size(); file++) {
            List<Timed<Entry>> entries = files.get(file).stream()
                    .takeWhile(entry -> entry.stage() <= stage)
                    .map(entry -> new Timed<>(entry, entry.time()))
                    .toList();
            if (!entries.isEmpty() || file == 0) {
                arrived.put(fileName(file), entries);
            }
        }
        return new ListsSource<>(name, arrived, cut, Entry::readable);
    }

    /** An event, which is there from the run {@code stage} on. */
    record Entry(long time, long key, long value, int stage, boolean readable) implements Serializable {
        @Override
        public String toString() {
            return (readable ? key + "=" + value : "unreadable") + "@" + time + "/" + stage;
        }
    }
}
