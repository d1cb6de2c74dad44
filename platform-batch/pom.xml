<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tallybird</groupId>
    <artifactId>tallybird-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tallybird-batch</artifactId>
  <description>Runs a Producer graph on Hadoop MapReduce</description>

  <dependencies>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-runtime</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-testkit</artifactId>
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
