#!/usr/bin/env bash
# Measures what the referee adds to a trivial solver, side by side with a bare spawn-and-wait loop and with
# hyperfine's own timing, and then what grading a class of 100 costs. Needs gcc, hyperfine and GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --quiet
referee=$PWD/target/release/referee
solver=$PWD/target/release/reference-solver

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export REFEREE_CACHE=$scratch/cache

gcc -O2 -x c -o trivial - <<'C'
#include <unistd.h>
int main(void) { return write(1, "0 RIGHT\n", 8) != 8; }
C
gcc -O2 -x c -o loop - <<'C'
#include <spawn.h>
#include <sys/wait.h>
int main(int count, char **args, char **env) {
    for (pid_t child, run = 0; run < 1000; run++) posix_spawn(&child, args[1], 0, 0, args + 1, env), wait(0);
}
C
{
    echo cases:
    seq -f '  - { name: c%g, optimal: 1, dice: [{ x: 0, y: 0, face: WEST }, { x: 2, y: 0, face: TOP }] }' 1000
} > thousand.yaml

run="$referee run ./trivial --cases thousand.yaml --jobs 1"
hyperfine -N --warmup 1 --runs 10 -n loop './loop ./trivial' -n referee "$run" -n 'referee, sandbox on' "$run --sandbox on"
hyperfine -N --runs 1000 --style none --export-csv hyperfine.csv ./trivial
awk -F , 'NR == 2 { printf "hyperfine times the solver at %.3f ms\n", $2 * 1000 }' hyperfine.csv
echo "The referee's total below is for 1,000 runs:"
$run

# Each copy of the reference differs by a trailing number, so that nothing is shared through the cache.
mkdir class
for student in $(seq 100); do
    { cat "$solver"; echo "$student"; } > "class/student-$student"
done
for pass in first repeated; do
    env time -f "$pass grading: %e s, peak %M KiB" "$referee" grade class --csv grades.csv --feedback feedback | tail -n 1
done
