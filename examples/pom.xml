<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.brokerbench</groupId>
    <artifactId>brokerbench</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>examples</artifactId>
  <description>Holds the example, which is a project of its own, to this project's format and linters</description>

  <dependencies>
    <dependency>
      <groupId>io.brokerbench</groupId>
      <artifactId>driver-tck</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <properties>
    <!-- An integration test builds and tests it outside the checkout. -->
    <skipTests>true</skipTests>
  </properties>

  <build>
    <sourceDirectory>driver-spool/src/main/java</sourceDirectory>
    <testSourceDirectory>driver-spool/src/test/java</testSourceDirectory>
  </build>
</project>
