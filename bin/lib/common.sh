# shellcheck shell=sh
# Sourced by the scripts beside it. Sets home, runtime and java.
home=$(CDPATH='' cd -P -- "$(dirname -- "$0")/../.." && pwd)
runtime=$home/target/runtime
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
export home runtime java

fail() {
  echo "error: $*" >&2
  exit 1
}

command -v "$java" > /dev/null || fail "no Java at '$java'; install a JDK 17 or later, or point JAVA_HOME at one"
