import sys

for line in sys.stdin:
    players, lots_left, value, coins = map(int, line.split())
    print(coins if value > 15 else 0, flush=True)
