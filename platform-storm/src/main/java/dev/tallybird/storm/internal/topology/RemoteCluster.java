package dev.tallybird.storm.internal.topology;

import dev.tallybird.TallybirdException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.Credentials;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.security.auth.ClientAuthUtils;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** A cluster as its Nimbus shows it. Each call has a connection of its own. Thread-safe. */
public final class RemoteCluster {
    private static final String KILLED = "KILLED";

    private final Map<String, Object> given;

    /** Takes the settings to lay over the storm.yaml on the class path. */
    public RemoteCluster(Map<String, Object> settings) {
        this.given = new HashMap<>(Utils.readCommandLineOpts());
        given.putAll(settings);
    }

    /** Those of the given settings that are about a topology. The others are for reaching the cluster, and stay here. */
    public Map<String, Object> topologySettings() {
        var settings = new HashMap<>(given);
        settings.keySet().removeIf(key -> !key.startsWith("topology."));
        return settings;
    }

    /** The id of the topology with this name, unless there is none or it is being killed. */
    public Optional<String> idOf(String name) {
        return summaryOf(name)
                .filter(summary -> !summary.get_status().equals(KILLED))
                .map(TopologySummary::get_id);
    }

    public boolean isTaken(String name) {
        return summaryOf(name).isPresent();
    }

    public void requireFree(String name) {
        try {
            Utils.validateTopologyName(name);
        } catch (IllegalArgumentException e) {
            throw new TallybirdException("'" + name + "' cannot name a topology: " + e.getMessage(), e);
        }
        if (isTaken(name)) {
            throw taken(name);
        }
    }

    /** Does what {@link StormSubmitter} does. That takes the jar from a system property, and shows the client's settings to all. */
    public void submit(String name, Path jar, Map<String, Object> configuration, StormTopology topology) {
        var all = settings();
        all.putAll(configuration);
        var shown = new HashMap<>(configuration);
        shown.keySet().removeIf(key -> key.toLowerCase(Locale.ROOT).contains("password"));
        shown.putAll(StormSubmitter.prepareZookeeperAuthentication(all));
        var options = new SubmitOptions(TopologyInitialStatus.ACTIVE);
        var credentials = new HashMap<String, String>();
        ClientAuthUtils.getAutoCredentials(all).forEach(plugin -> plugin.populateCredentials(credentials));
        if (!credentials.isEmpty()) {
            options.set_creds(new Credentials(credentials));
        }
        ask("take the topology '" + name + "'", nimbus -> {
            String uploaded = StormSubmitter.submitJarAs(all, jar.toString(), null, nimbus);
            try {
                nimbus.getClient()
                        .submitTopologyWithOpts(
                                name, uploaded, JSONValue.toJSONString(shown), Utils.addVersions(topology), options);
            } catch (AlreadyAliveException e) {
                throw taken(name);
            }
            return name;
        });
    }

    public Object settingOf(String id, String key) {
        String json =
                ask("show a topology's settings", nimbus -> nimbus.getClient().getTopologyConf(id));
        return String.valueOf(((Map<?, ?>) JSONValue.parse(json)).get(key));
    }

    /** The reports of tasks that have stopped. Some may be from workers that have been replaced since. */
    public Set<ErrorInfo> failuresOf(String id) {
        return ask(
                "show a topology's errors",
                nimbus -> nimbus.getClient().getTopologyInfo(id).get_errors().values().stream()
                        .flatMap(List::stream)
                        .filter(error -> error.get_error().contains(NimbusErrors.STOPPED))
                        .collect(Collectors.toSet()));
    }

    /** Does nothing if the topology is gone. */
    public void kill(String name) {
        var atOnce = new KillOptions();
        atOnce.set_wait_secs(0);
        ask("kill the topology '" + name + "'", nimbus -> {
            try {
                nimbus.getClient().killTopologyWithOpts(name, atOnce);
                return true;
            } catch (NotAliveException e) {
                return false;
            }
        });
    }

    @Override
    public String toString() {
        Map<String, Object> settings = settings();
        return "Nimbus at " + settings.get(Config.NIMBUS_SEEDS) + ", port " + settings.get(Config.NIMBUS_THRIFT_PORT);
    }

    private TallybirdException taken(String name) {
        return new TallybirdException(this + " already has a topology named '" + name + "'; stop it first");
    }

    private Optional<TopologySummary> summaryOf(String name) {
        return ask(
                "list its topologies",
                nimbus -> nimbus.getClient().getTopologySummaries().stream()
                        .filter(summary -> summary.get_name().equals(name))
                        .findFirst());
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = Utils.readStormConfig();
        settings.putAll(given);
        return settings;
    }

    private <T> T ask(String action, Question<T> question) {
        try (NimbusClient nimbus = NimbusClient.Builder.withConf(settings()).build()) {
            return question.ask(nimbus);
        } catch (TallybirdException e) {
            throw e;
        } catch (InvalidTopologyException e) {
            throw new TallybirdException(this + ", refused to " + action + ": " + e.get_msg(), e);
        } catch (AuthorizationException e) {
            throw new TallybirdException(this + ", refused to " + action + ": " + e.get_msg(), e);
        } catch (TException | RuntimeException e) {
            throw new TallybirdException(this + ", could not " + action + ": " + e.getMessage(), e);
        }
    }

    private interface Question<T> {
        T ask(NimbusClient nimbus) throws TException;
    }
}
