name: Our Nats
driverClass: io.openmessaging.benchmark.driver.nats.NatsBenchmarkDriver
replicationFactor: 5
natsHostUrl: 127.0.0.1:4001
