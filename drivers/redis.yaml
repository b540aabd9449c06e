# Redis Streams, started on this machine for the run: one copy of each message, in memory.
# To measure a server of your own, remove `local` and set redisHost.
name: redis
driver: redis

local:
  nodes: 1

redisHost: localhost
redisPort: 6379
