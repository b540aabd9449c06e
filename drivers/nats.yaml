# NATS JetStream, started on this machine for the run: one copy of each message, in files.
# To measure a cluster of your own, remove `local` and set natsHostUrl. For three local nodes, set replicationFactor to 3.
name: nats
driver: nats

local: true

natsHostUrl: nats://localhost:4222
replicationFactor: 1
storage: FILE
