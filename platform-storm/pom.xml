<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tallybird</groupId>
    <artifactId>tallybird-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tallybird-storm</artifactId>
  <description>Runs a Producer graph on Apache Storm, exactly once</description>

  <dependencies>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.storm</groupId>
      <artifactId>storm-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-rocksdb</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-versioned</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-files</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-services</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
