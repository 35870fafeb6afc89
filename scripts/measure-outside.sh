#!/usr/bin/env bash
# Measures what a game under an outside referee costs, beside a bare loop that starts the same processes.
# Needs gcc, GNU time and an idle machine. REFEREE names a binary to use.
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${REFEREE:-}" ] || cargo build --release --quiet
referee=${REFEREE:-$PWD/target/release/referee}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export REFEREE_CACHE=$work/cache

# Alone it answers one line. As `arena` or `relay` it referees a game of one turn each.
# As `loop N COMMAND…` it starts that command N times, and waits for each.
cat >trivial.c <<'C'
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
extern char **environ;

static void run(char **words) {
    pid_t child;
    if (posix_spawn(&child, words[0], NULL, NULL, words, environ) || waitpid(child, NULL, 0) < 0) exit(1);
}

int main(int count, char **words) {
    char line[99];
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (count == 1) {
        puts("1");
    } else if (!strcmp(words[1], "arena")) {
        for (int seat = 2; seat < count; seat++) run((char *[]){words[seat], NULL});
    } else if (!strcmp(words[1], "relay")) {
        for (int i = 0; i < 2; i++) fgets(line, sizeof line, stdin);
        for (int seat = 0; seat < 2; seat++) {
            printf("###Input %d\ngo\n###Output %d 1\n", seat, seat);
            fgets(line, sizeof line, stdin);
        }
        puts("###End 01");
    } else {
        for (int left = atoi(words[2]); left > 0; left--) run(words + 3);
    }
}
C
gcc -O2 -w trivial.c -o trivial

measure() {
    env time -f "$1: %e s, of which %U s user and %S s system; %M KiB at the peak" "${@:2}" >/dev/null
}
play() {
    measure "$1 games, $2" "$referee" duel a=./trivial b=./trivial --games "$1" --jobs 1 --json games.json \
        --referee-protocol "$2" --referee "./trivial $2 $3" 2> >(grep games, >&2)
}

for games in 1000 1000 1000 10000; do
    measure "$games games, bare" ./trivial loop "$games" ./trivial arena ./trivial ./trivial
    play "$games" arena '{P1} {P2}'
    play "$games" relay ''
done

mkdir class
for student in $(seq 500); do cp trivial "class/s$student"; done
measure "a class of 500" "$referee" duel --class class ./trivial --games 20 --jobs 2 --json class.json \
    --referee './trivial relay' --referee-protocol relay --feedback feedback --html class.html
