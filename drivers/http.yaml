# POSTs each payload to an nginx that is started on this machine and answers 204.
# To measure a server of your own, remove `local` and set url.
name: http
driver: http

local:
  nodes: 1

url: http://localhost:8080/topics/{topic}
method: POST
