storm.zookeeper.servers: ["127.0.0.1"]
nimbus.seeds: ["localhost"]
storm.local.hostname: "localhost"
storm.metricstore.class: "org.apache.storm.metricstore.NoOpMetricStore"
worker.childopts: "-Xmx512m @JVM@"
topology.worker.logwriter.childopts: "-Xmx64m @JVM@"

# Notice changes soon. A worker that has died is seen at once, so the time-out is only for one that hangs, and a busy
# machine does not reach it.
nimbus.monitor.freq.secs: 1
supervisor.monitor.frequency.secs: 1
supervisor.heartbeat.frequency.secs: 1
supervisor.worker.shutdown.sleep.secs: 1
supervisor.worker.timeout.secs: 20
task.refresh.poll.secs: 1
