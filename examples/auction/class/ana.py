import sys

for line in sys.stdin:
    players, lots_left, value, coins = map(int, line.split())
    print(min(coins, coins * value * players // (12 * lots_left)), flush=True)
