# Latency against deliveries a second, with a curve for each number of clients. Each client is in one room.
clients: 1000
rooms: 100
connectRate: 1000
messageSize: 50
producerRate: 100
testDuration: 15s
sweep:
  clients: [1000, 2500, 5000]
  producerRate: [100, 250, 500]
