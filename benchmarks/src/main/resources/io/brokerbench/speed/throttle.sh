#!/bin/sh
# throttle.sh PID: lets a process run for 20 ms in every 100, until this script or the process ends.
trap 'kill -CONT "$1" 2> /dev/null' EXIT
trap 'exit 0' INT TERM HUP
while kill -STOP "$1"; do
  sleep 0.08
  kill -CONT "$1"
  sleep 0.02
done
