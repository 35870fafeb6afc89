#!/usr/bin/env bash
# Measures the speed gate on many cases: its false alarms on 100 that are unchanged, and how often it names the one
# slow case in 40. Arguments go to `referee bench`. Needs gcc. TRIALS sets the number of tries, JOBS how many run at
# once, and REFEREE a binary to use. The solvers sleep, so that tries can share a machine and disturb each other.
set -euo pipefail

referee=$(realpath "${REFEREE:-$(dirname "$0")/../target/release/referee}")
trials=${TRIALS:-100} jobs=${JOBS:-4}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# An input has the milliseconds of the old solver, and then those of the new.
for solver in old new; do
    gcc -O2 -DOWN=$solver -x c -o $solver - <<'C'
#include <stdio.h>
#include <unistd.h>
int main(void) { int old, new; return scanf("%d %d", &old, &new) != 2 || usleep(1000 * OWN); }
C
done
add_case() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1.in"
    : >"$1.ans"
}
for number in $(seq 100); do add_case "unchanged/$number" '10 10'; done
for number in $(seq 39); do add_case "one-slow/$number" '0 0'; done
add_case one-slow/large '20 160'

for problem in one-slow unchanged; do
    # A try that fails the gate makes xargs exit with 123.
    seq "$trials" | xargs -P "$jobs" -I TRY \
        "$referee" bench ./old ./new --problem $problem --max-slowdown 10% --markdown $problem-TRY.md "$@" >/dev/null || [ $? = 123 ]
    count() { cat "$problem"-*.md | grep -c "$1" || true; }
    echo "$problem: of $trials tries, $(count 'gate passed') passed, $(count 'gate failed') failed," \
        "and $(count 'gate failed.* on large') named the large case"
done
