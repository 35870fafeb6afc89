#!/usr/bin/env bash
# Measures time and memory for 10,000 and 100,000 cases, with a trivial solver that is right and one that is wrong.
# Needs gcc and GNU time. REFEREE names a binary to use.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${REFEREE:-}" ] || cargo build --release --quiet
referee=${REFEREE:-$PWD/target/release/referee}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

gcc -O2 -static -x c -o trivial - <<'C'
#include <unistd.h>
int main(void) { return write(1, "0 RIGHT\n", 8) != 8; }
C

measure() {
    env time --quiet -f "$count, $1: %e s wall, %U s user, %S s system, peak %M KiB" "$referee" "${@:2}" > /dev/null || [ $? = 1 ]
}

reports=(--junit junit.xml --csv results.csv --markdown summary.md)
for count in 10000 100000; do
    {
        echo cases:
        seq -f '  - { name: c%.0f, optimal: 1, dice: [{ x: 0, y: 0, face: WEST }, { x: 2, y: 0, face: TOP }] }' $count
    } > many.yaml
    measure 'run' run ./trivial --cases many.yaml --json right.json
    measure 'every case broken, every report' run true --cases many.yaml --baseline right.json --json wrong.json "${reports[@]}"
    measure 'the same from saved results' report wrong.json --baseline right.json "${reports[@]}"
done
