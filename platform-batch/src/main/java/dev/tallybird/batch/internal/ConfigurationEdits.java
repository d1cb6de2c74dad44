package dev.tallybird.batch.internal;

import dev.tallybird.option.Options;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** What the user's {@code transformConfig} changed, kept apart so that it can win over our own tuning. */
record ConfigurationEdits(Map<String, String> set, Set<String> removed) {
    static ConfigurationEdits madeBy(Options options, Configuration configuration) {
        var before = new HashMap<String, Object>();
        if (options.transformsConfig()) {
            configuration.forEach(setting -> before.put(setting.getKey(), setting.getValue()));
        }
        var set = new HashMap<String, String>();
        var removed = new HashSet<>(before.keySet());
        options.transformed(before).forEach((key, value) -> {
            removed.remove(key);
            if (!value.equals(before.get(key))) {
                set.put(key, value.toString());
            }
        });
        return new ConfigurationEdits(set, removed);
    }

    void applyTo(Configuration configuration) {
        set.forEach(configuration::set);
        removed.forEach(configuration::unset);
    }
}
