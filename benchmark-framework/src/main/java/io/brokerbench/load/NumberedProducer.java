package io.brokerbench.load;

import io.brokerbench.driver.Producer;

/** A driver's producer with its number among all producers of the run. */
public record NumberedProducer(int index, Producer producer) {}
