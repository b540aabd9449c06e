/**
 * The driver for Apache RocketMQ, on its remoting client. It starts at
 * {@link io.brokerbench.rocketmq.RocketMqDriver}.
 */
package io.brokerbench.rocketmq;
