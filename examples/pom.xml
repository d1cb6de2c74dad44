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
      <exclusions>
        <exclusion>
          <groupId>org.apache.logging.log4j</groupId>
          <artifactId>log4j-slf4j2-impl</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-files</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-kafka</artifactId>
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
      <artifactId>tallybird-redis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-services</artifactId>
    </dependency>
    <!-- The engines log through the JDK's logging, which the launcher sends to a file. It starts sooner than Log4j. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tallybird</groupId>
      <artifactId>tallybird-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Maven fetches test dependencies even when it skips the tests, and the launcher's build must not fetch a broker. -->
    <profile>
      <id>broker</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.tallybird</groupId>
          <artifactId>tallybird-kafka-broker</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <plugins>
      <!-- The class path of bin/tallybird and bin/demo. They take its date as that of the build. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
              <regenerateFile>true</regenerateFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <finalName>tallybird-examples</finalName>
  </build>
</project>
