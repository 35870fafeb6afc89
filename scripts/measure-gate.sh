#!/usr/bin/env bash
# Measures how often the speed gate fails a solver against itself, and how often it catches more work.
# Arguments go to `referee bench`. Needs gcc. TRIALS sets the number of tries, MORE the extra work and LIMIT the
# gate's limit, both in percent, and REFEREE a binary to use.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${REFEREE:-}" ] || cargo build --release --quiet
referee=${REFEREE:-$PWD/target/release/referee}
trials=${TRIALS:-100}
heavier=$((100 + ${MORE:-30}))

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Start-up does not grow with the work, so the slowdown in time is less than MORE.
for work in 100 $heavier; do
    gcc -O2 -DWORK="$work" -x c -o "work-$work" - <<'C'
#include <unistd.h>
int main(void) {
    volatile unsigned long state = 1;
    for (long step = 0; step < WORK * 30000L; step++) state = state * 3 + 1;
    return write(1, "0 RIGHT\n", 8) != 8;
}
C
done

for new in work-100 "work-$heavier"; do
    failed=0
    started=$SECONDS
    for _ in $(seq "$trials"); do
        status=0
        "$referee" bench ./work-100 "./$new" --cases statement --filter two-dice --max-slowdown "${LIMIT:-10}%" "$@" > last || status=$?
        [ "$status" -le 1 ] || exit "$status"
        failed=$((failed + status))
    done
    echo "$new against work-100: the gate failed $failed of $trials times, in $((SECONDS - started)) s. The last time:"
    grep '^\./\|^Measured' last
done
