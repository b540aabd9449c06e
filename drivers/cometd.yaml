# CometD on Jetty, started on this machine for the run, over WebSocket.
# To measure a server of your own, remove `local` and set url.
name: cometd
driver: cometd

local:
  nodes: 1

url: http://localhost:8080/cometd
transport: websocket
