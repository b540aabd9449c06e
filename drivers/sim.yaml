# The simulated broker with no delay and no fault: it shows what the harness itself can do.
name: sim
driver: sim
