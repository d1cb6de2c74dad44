<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tallybird</groupId>
    <artifactId>tallybird-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tallybird-examples</artifactId>
  <description>Runnable jobs and the demo</description>

  <dependencies>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-batch</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-storm</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-files</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-versioned</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-rocksdb</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-services</artifactId>
    </dependency>
  </dependencies>
</project>
