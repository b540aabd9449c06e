#!/bin/sh
# slow-link.sh BIN: as the first process of new user, network and process namespaces, whose end ends the rest.
# Joins two workers by a link of 40 Mbit/s, measures it, and offers it twice as much.
set -eu
bin=$1
PATH=$PATH:/usr/sbin:/sbin
export BROKERBENCH_TOKEN=only-inside-these-namespaces

unshare --net sleep 600 &
far=$!
while [ "$(readlink /proc/$far/ns/net)" = "$(readlink /proc/self/ns/net)" ]; do sleep 0.1; done
ip link add name near type veth peer name far netns $far
ip link set lo up
ip address add 10.77.0.1/24 dev near
ip link set near up
nsenter --target $far --net sh -c 'ip link set lo up && ip address add 10.77.0.2/24 dev far && ip link set far up'
tc qdisc add dev near root tbf rate 40mbit burst 64k latency 20ms
nsenter --target $far --net tc qdisc add dev far root tbf rate 40mbit burst 64k latency 20ms

"$bin/benchmark-worker" --bind 10.77.0.1 2> near.log &
nsenter --target $far --net "$bin/benchmark-worker" --bind 10.77.0.2 2> far.log &
until grep -q listening near.log && grep -q listening far.log; do sleep 0.1; done

workers=10.77.0.1:8080,10.77.0.2:8080
"$bin/benchmark" doctor --workers $workers --measure-network || [ $? = 3 ]
"$bin/benchmark" --drivers sim.yaml --workers $workers --hardware hardware.yaml 1-partition-latency.yaml \
  --set messageSize=10000 --set producerRate=1000 --set warmupDuration=2s --set testDuration=3s --set drainTimeout=1s
