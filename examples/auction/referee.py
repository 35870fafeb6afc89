"""Auction, a small game for 2 to 4 players, and a referee for it in both protocols.

Each player has 100 coins for 10 lots. On each turn a bot reads one line,

    PLAYERS LOTS_LEFT VALUE COINS

and prints its bid for that lot. The highest bid pays and takes the lot, and on a tie nobody does.
The greatest total value wins. A bid that is not from 0 to COINS forfeits the game.

With no arguments it speaks `relay`. With `-p1 BOT -p2 BOT ... -d seed=N` it speaks `arena`.
"""

import random
import shlex
import subprocess
import sys
from collections.abc import Callable

COINS = 100
LOTS = 10
FORFEIT = -1


def play(seed: int, players: int, ask: Callable[[int, str], str]) -> list[int]:
    """Each seat's score. `ask` sends a seat one line, and gives its answer."""
    dice = random.Random(seed)
    coins, scores = [COINS] * players, [0] * players
    for lots_left in range(LOTS, 0, -1):
        value, bids = dice.randint(1, 20), [0] * players
        for seat in range(players):
            if scores[seat] == FORFEIT:
                continue
            answer = ask(seat, f"{players} {lots_left} {value} {coins[seat]}").strip()
            if answer.isdecimal() and len(answer) < 9 and int(answer) <= coins[seat]:
                bids[seat] = int(answer)
            else:
                scores[seat] = FORFEIT
                print(f"###Error {seat} a bid must be from 0 to {coins[seat]}", file=sys.stderr)
        if max(bids) > 0 and bids.count(max(bids)) == 1:
            buyer = bids.index(max(bids))
            coins[buyer] -= bids[buyer]
            scores[buyer] += value
        print(f"a lot worth {value}: bids {bids}, scores {scores}", file=sys.stderr)
    return scores


def relay() -> None:
    def ask(seat: int, line: str) -> str:
        print(f"###Input {seat}\n{line}\n###Output {seat} 1", flush=True)
        return input()

    seed = int(input().removeprefix("###Seed"))
    scores = play(seed, int(input().removeprefix("###Start")), ask)
    best_first = sorted(set(scores), reverse=True)
    places = ("".join(str(seat) for seat, own in enumerate(scores) if own == score) for score in best_first)
    print("###End", *places)


def arena(flags: dict[str, str]) -> None:
    """It has no clock, so a bot that hangs holds up the game."""
    commands = [shlex.split(command) for flag, command in sorted(flags.items()) if flag.startswith("-p")]
    pipe = subprocess.PIPE
    bots = [subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) for command in commands]

    def ask(seat: int, line: str) -> str:
        stdin, stdout = bots[seat].stdin, bots[seat].stdout
        assert stdin and stdout
        try:
            stdin.write(f"{line}\n".encode())
        except BrokenPipeError:
            return ""
        return stdout.readline().decode(errors="replace")

    print(*play(int(flags["-d"].removeprefix("seed=")), len(bots), ask), sep="\n")
    for bot in bots:
        bot.kill()


if len(sys.argv) > 1:
    arena(dict(zip(sys.argv[1::2], sys.argv[2::2], strict=True)))
else:
    relay()
