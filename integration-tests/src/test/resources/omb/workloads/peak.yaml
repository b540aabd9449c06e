name: A rate of 0 asks for the peak
messageSize: 200
producerRate: 0
testDurationMinutes: 2
