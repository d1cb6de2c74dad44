<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tallybird</groupId>
    <artifactId>tallybird-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tallybird-core</artifactId>
  <description>The Producer graph, connector interfaces, the hybrid read and the memory platform</description>

  <dependencies>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-algebra</artifactId>
    </dependency>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
    </dependency>
  </dependencies>
</project>
