---
- name: Install Kafka
  when: inventory_hostname in kafka_nodes
  block:
    - name: Fetch Kafka
      ansible.builtin.include_role:
        name: service
        tasks_from: jars
      vars:
        service_broker: kafka

    - name: Describe Kafka's process
      ansible.builtin.include_role:
        name: service
      vars:
        service_spec:
          name: "{{ 'kafka' if kafka_is_broker else 'kafka-controller' }}"
          broker: kafka
          stage: "{{ 2 if kafka_is_broker else 1 }}"
          port: "{{ 9092 if kafka_is_broker else 9093 }}"
          config: "{{ kafka_config }}"
          tunable: true
          prepare:
            - java -XX:TieredStopAtLevel=1 kafka.tools.StorageTool format --ignore-formatted --cluster-id=YnJva2VyYmVuY2gtdGVzdA --config="$CONFIG"
          main: kafka.Kafka "$CONFIG"
          options: >-
            {{ ['-Xms' ~ kafka_heap, '-Xmx' ~ kafka_heap] + testbed_java_logging + kafka_settings.jvmOptions | default(
               ['-XX:+UseG1GC', '-XX:MaxGCPauseMillis=20', '-XX:InitiatingHeapOccupancyPercent=35', '-XX:+ExplicitGCInvokesConcurrent']) }}

- name: Note how a driver reaches Kafka
  ansible.builtin.set_fact:
    kafka_access:
      version: "{{ base_versions.kafka }}"
      driverKeys:
        commonConfig: "{{ kafka_dropped_keys | combine({'bootstrap.servers': kafka_addresses}) }}"
        producerConfig: "{{ kafka_dropped_keys }}"
        consumerConfig: "{{ kafka_dropped_keys }}"
