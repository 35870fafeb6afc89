#!/usr/bin/env bash
# Measures how many inputs a second `referee stress` tries on a right C solver, beside online-judge-tools. Needs gcc.
#
#   OJ=…/bin/oj scripts/measure-stress.sh
#
# oj comes from PyPI. It never stops on a right solver, so this one fails on its last input. INPUTS (1000) and TRIES (3) set the sizes.
set -euo pipefail

referee=$(realpath "${REFEREE:-$(dirname "$0")/../target/release/referee}")
oj=$(command -v "${OJ:-oj}")
inputs=${INPUTS:-1000} tries=${TRIES:-3}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export REFEREE_CACHE=$work/cache

# oj gives a generator no seed, so there it counts its calls in a file.
gcc -O2 -DLAST="$inputs" -x c -o generator - <<'C'
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char **args) {
    int calls = count > 1 ? -1 : open("calls", O_WRONLY | O_CREAT | O_APPEND, 0600);
    long seed = count > 1 ? atol(args[1]) : write(calls, "", 1) + lseek(calls, 0, SEEK_CUR) - 1;
    srand(seed);
    printf("%d %d\n", rand() % 1000000, count == 1 && seed >= LAST ? -1 : rand() % 1000000);
}
C
for program in solution:0 solver:1; do
    gcc -O2 -DFAULT="${program#*:}" -x c -o "${program%:*}" - <<'C'
#include <stdio.h>
int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b + (FAULT && b < 0)) < 0; }
C
done

for jobs in 1 "$(nproc)"; do
    for _ in $(seq "$tries"); do
        rm -rf calls test
        /usr/bin/time -a -o "referee.$jobs" -f '%e %U %S' "$referee" stress ./solver --generator ./generator --solution ./solution \
            --count "$inputs" --budget 1h --jobs "$jobs" >log 2>&1 || { cat log; exit 1; }
        /usr/bin/time -a -o "oj.$jobs" -f '%e %U %S' "$oj" generate-input ./generator 1 --hack-actual ./solver --hack-expected ./solution \
            --jobs "$jobs" >log 2>&1 || { cat log; exit 1; }
    done
    for tool in referee oj; do
        sort -n "$tool.$jobs" | awk -v tool=$tool -v jobs="$jobs" -v inputs="$inputs" -v middle=$(((tries + 1) / 2)) \
            'NR == middle { printf "%-8s %d jobs: %4.0f inputs a second, %5.2f ms of CPU each\n", tool, jobs, inputs / $1, ($2 + $3) * 1000 / inputs }'
    done
done
