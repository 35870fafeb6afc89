"""Spreads its coins evenly over the lots that are left."""

import sys

for line in sys.stdin:
    players, lots_left, value, coins = map(int, line.split())
    print(coins // lots_left, flush=True)
