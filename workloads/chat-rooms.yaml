# A chat: 1,000 clients, each in 2 of 100 rooms, so that every message reaches 20 of them.
# Ten small messages every 50 ms make 4,000 deliveries a second.
clients: 1000
rooms: 100
roomsPerClient: 2
connectRate: 500
messageSize: 50
burstSize: 10
burstEvery: 50ms
testDuration: 20s
