/**
 * MQTT 5 on Netty's codec. HiveMQ's client is not used, because it drops messages of QoS 0 when it is behind, which
 * would pass for the broker's loss, and hangs up on releases of Mosquitto that exceed the Receive Maximum.
 */
package io.brokerbench.mqtt;
