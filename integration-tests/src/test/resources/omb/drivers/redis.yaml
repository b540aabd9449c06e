name: Our Redis
driverClass: io.openmessaging.benchmark.driver.redis.RedisBenchmarkDriver
redisHost: localhost
redisPort: 6001
jedisPoolMaxIdle: 2
jedisPoolMaxTotal: 3
