"""Bids RATE coins for each point of a lot's value. Try `--param RATE=1,2,3`."""

import os
import sys

RATE = float(os.environ.get("RATE", "2"))

for line in sys.stdin:
    players, lots_left, value, coins = map(int, line.split())
    print(f"{coins} coins for {lots_left} lots", file=sys.stderr)
    print(min(coins, round(RATE * value)), flush=True)
