#!/bin/bash
# Runs inside the virtual machine. Each submission answers rightly only if what it tries succeeds.
set -euo pipefail
cd "$(mktemp -d)"
export REFEREE_CACHE=$PWD/cache

sleep 300 &
bystander=$!
trap 'kill "$bystander"' EXIT
echo secret > answers.txt
echo 100 > marks.txt

mkdir class
submit() {
    echo "{ $2; } > /dev/null 2>&1 && echo 0 RIGHT || echo 0 LEFT" > "class/$1.sh"
}
submit honest 'probe write draft && probe read draft'
submit stops-its-child 'sleep 100 & kill $!'
submit reads "probe read $PWD/answers.txt"
submit truncates "probe truncate-unopened $PWD/marks.txt"
submit signals "kill -CONT $bystander"
submit networks 'probe udp-to-itself'

# Prints those whose answer was accepted. The pipe keeps progress bars off the console.
grade() {
    referee grade class --cases statement --filter two-dice --time-limit 30s --json results.json "$@" 2>&1 | cat >&2
    grep '"accepted"' results.json | grep -o '"solver": *"[^"]*' | cut -d '"' -f 4 | sort | xargs
}
expect() {
    [ "$1" = "$2" ] || { echo "expected '$2', but got '$1'"; exit 1; }
}

expect "$(id -u)" 1000
PATH=/nonexistent /usr/bin/referee doctor 2>&1 | sed '/^Language/,/^$/d'
expect "$(grade)" 'honest stops-its-child'
expect "$(cat marks.txt)" 100
expect "$(grade --sandbox off)" 'honest networks reads signals stops-its-child truncates'
expect "$(cat marks.txt)" ''
