name: Our Artemis
driverClass: io.openmessaging.benchmark.driver.artemis.ArtemisBenchmarkDriver
brokerAddress: tcp://127.0.0.1:61001
