<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tallybird</groupId>
    <artifactId>tallybird-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tallybird-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>Tallybird beside its peers. Each engine has a module, and so a classpath, of its own</description>

  <properties>
    <!-- The version that the Redis store uses. -->
    <jedis.version>8.0.2</jedis.version>
  </properties>

  <modules>
    <module>workloads</module>
    <module>harness</module>
    <module>loop</module>
    <module>hadoop</module>
    <module>spark</module>
    <module>flink</module>
    <module>storm</module>
    <module>tallybird/jobs</module>
    <module>tallybird/batch</module>
    <module>tallybird/online</module>
    <module>tallybird/weblog</module>
    <module>tallybird/kafka</module>
    <module>tallybird/reads</module>
    <module>streams</module>
    <module>micro</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <!-- Generated inputs and results are slow to make again, so a clean build keeps them. -->
        <artifactId>maven-clean-plugin</artifactId>
        <inherited>false</inherited>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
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
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
