# MQTT 5 at QoS 1, on a Mosquitto that is started on this machine for the run.
# To measure a broker of your own, remove `local` and set client.serverUri.
name: mqtt
driver: mqtt

local:
  nodes: 1

client:
  serverUri: tcp://localhost:1883
  qos: 1
