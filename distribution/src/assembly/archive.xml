<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${checkout}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>bin/benchmark</include>
        <include>bin/benchmark-worker</include>
        <include>bin/testbed</include>
        <include>bin/lib/common.sh</include>
        <include>bin/lib/launch</include>
        <include>deploy/**</include>
        <include>docs/**</include>
        <include>drivers/**</include>
        <include>examples/driver-spool/**</include>
        <include>schemas/**</include>
        <include>studies/**</include>
        <include>testbeds/**</include>
        <include>workloads/**</include>
      </includes>
      <!-- What running Terraform, Ansible or Maven by hand leaves in these folders. State can hold secrets. -->
      <excludes>
        <exclude>**/.ansible/**</exclude>
        <exclude>**/.terraform*/**</exclude>
        <exclude>**/*.tfstate*</exclude>
        <exclude>**/*.tfvars*</exclude>
        <exclude>**/target/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${runtime.root}</directory>
      <outputDirectory>runtime</outputDirectory>
      <includes>
        <include>lib/**</include>
        <include>plugins/**</include>
        <include>source-checksum</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
