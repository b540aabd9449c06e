name: Our JMS
driverClass: io.openmessaging.benchmark.driver.jms.JMSBenchmarkDriver
use20api: true
connectionFactoryConfigurationParam: 'tcp://127.0.0.1:61002'
connectionFactoryClassName: org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory
