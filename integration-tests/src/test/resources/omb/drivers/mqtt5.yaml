name: Our Mqtt
driverClass: io.openmessaging.benchmark.driver.mqtt5.MqttBenchmarkDriver
consumer:
  receiveMaximum: 40
  cleanSession: true
client:
  serverUri: tcp://127.0.0.1:1801
  topicPrefix: trial
  username:
  password:
