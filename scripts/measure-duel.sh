#!/usr/bin/env bash
# Measures what a game of Dice Duel costs, and how the clock rules on a crowded machine.
# Needs gcc, rustc, GNU time and an idle machine. REFEREE names a binary to use.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${REFEREE:-}" ] || cargo build --release --quiet
root=$PWD
referee=${REFEREE:-$root/target/release/referee}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export REFEREE_CACHE=$work/cache

trivial=$root/examples/bots/trivial.c
"$referee" duel "$trivial" "$trivial" --games 2 --json warm.json >/dev/null
for games in 1000 10000; do
    env time -f "$games games between trivial bots: %e s, %M KiB at the peak" \
        "$referee" duel "$trivial" "$trivial" --games "$games" --jobs 1 --json games.json >/dev/null
done

# Each game is won by its first move, if that comes in time.
thinker=$root/referee/tests/programs/thinker.rs
printf '2\n0 A1 1 5 6 4 2 3\n1 B1 1 5 6 4 2 3\n' >won.txt
for thinking in "thread 15 1" "process 15 1" "thread-beside-pollers 10 20" "spin 80 1"; do
    printf %s "$thinking" >thinking.txt
    "$referee" duel "$thinker" "$thinker" --position won.txt --first-time-limit 50ms \
        --games 200 --jobs $((4 * $(nproc))) --csv games.csv --json games.json >/dev/null
    echo "$thinking: $(grep -c ,timeout, games.csv || true) timeouts in 200 moves"
done
