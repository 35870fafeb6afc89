#!/usr/bin/env bash
# Measures scored runs beside pahcer and psytester, and `referee report` on a long history. Needs gcc.
#
#   PAHCER=…/bin/pahcer PSYTESTER=…/bin/psytester scripts/measure-scores.sh
#
# pahcer comes from crates.io, and psytester from PyPI. CASES (1000), JOBS (the cores), TRIES (5) and RUNS (200) set the sizes.
set -euo pipefail

referee=$(realpath "${REFEREE:-$(dirname "$0")/../target/release/referee}")
pahcer=$(command -v "${PAHCER:-pahcer}")
psytester=$(command -v "${PSYTESTER:-psytester}")
cases=${CASES:-1000} jobs=${JOBS:-$(nproc)} tries=${TRIES:-5} runs=${RUNS:-200}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export REFEREE_CACHE=$work/cache

# A solver answers with a number that depends on its input, and the scorer takes that for the score.
mkdir -p tools/in
for seed in $(seq 0 $((cases - 1))); do
    echo "$seed" >"tools/in/$(printf %04d "$seed").txt"
done
for solver in old:7 new:11; do
    gcc -O2 -DSTEP="${solver#*:}" -x c -o "${solver%:*}" - <<'C'
#include <stdio.h>
int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\n", 100 + n * STEP % (90 + STEP)) < 0; }
C
done
gcc -O2 -x c -o tools/vis - <<'C'
#include <stdio.h>
int main(int count, char **paths) {
    int n;
    return count != 3 || fscanf(fopen(paths[2], "r"), "%d", &n) != 1 || printf("Score = %d\n", n) < 0;
}
C

cat >pahcer_config.toml <<TOML
general = { version = "0.4.0" }
problem = { problem_name = "trivial", objective = "Max", score_regex = 'Score = (?P<score>\d+)' }
[test]
start_seed = 0
end_seed = $cases
threads = $jobs
out_dir = "pahcer"
compile_steps = []
[[test.test_steps]]
program = "./solver"
args = []
stdin = "tools/in/{SEED04}.txt"
stdout = "tools/out/{SEED04}.txt"
measure_time = true
[[test.test_steps]]
program = "tools/vis"
args = ["tools/in/{SEED04}.txt", "tools/out/{SEED04}.txt"]
measure_time = false
TOML
"$psytester" config --load atcoder >/dev/null
sed -i 's|= a\.exe|= ./solver|; s|vis\.exe|tools/vis|; s| in/| tools/in/|g; s/^precision.*/precision = 2/' tester.cfg

# Runs one tool on `./solver`, under the name $2, and adds its wall and CPU seconds to the tool's file.
measure() {
    local command
    case $1 in
    referee) command=("$referee" run "$2=./solver" --problem tools --objective max --jobs "$jobs" --history history) ;;
    pahcer) command=("$pahcer" run --comment "$2") ;;
    psytester) command=("$psytester" run "$2" --tests "0-$((cases - 1))" --threads_no "$jobs") ;;
    esac
    /usr/bin/time -a -o "$1.times" -f '%e %U %S' "${command[@]}" >log 2>&1 || { cat log; exit 1; }
}

for try in $(seq "$tries"); do
    for solver in old new; do
        cp $solver solver
        for tool in referee pahcer psytester; do
            measure $tool $solver
        done
    done
    [ "$try" = 1 ] || continue
    echo "== The relative scores of two solvers"
    "$referee" report history
    "$pahcer" list
    "$psytester" show --scoring max
done

echo "== $cases trivial cases with $jobs jobs: the medians of $((2 * tries)) runs, taken in turn"
median() { sort -n | sed -n "${tries}p"; }
for tool in referee pahcer psytester; do
    printf '%-10s %5.2f s wall, %5.2f s CPU\n' $tool \
        "$(cut -d' ' -f1 $tool.times | median)" "$(awk '{ print $2 + $3 }' $tool.times | median)"
done

echo "== report on $runs runs of $cases cases"
saved=(history/*.json)
mkdir long
for run in $(seq "$runs"); do
    cp "${saved[run % ${#saved[@]}]}" "long/$run.json"
done
/usr/bin/time -f '%e s wall, %U s user, %S s system, %M KiB' "$referee" report long --html long.html >/dev/null
