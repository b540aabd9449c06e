/** Any JMS provider: a topic is a JMS topic, and a subscription is a shared durable one where the API has those. */
package io.brokerbench.jms;
