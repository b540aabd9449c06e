<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.brokerbench</groupId>
    <artifactId>brokerbench</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>driver-nats</artifactId>
  <description>The driver for NATS JetStream</description>

  <properties>
    <runtime.folder>${runtime.root}/plugins/nats</runtime.folder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.brokerbench</groupId>
      <artifactId>driver-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.brokerbench</groupId>
      <artifactId>driver-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nats</groupId>
      <artifactId>jnats</artifactId>
      <version>2.26.4</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
