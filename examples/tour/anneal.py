"""Reverses random stretches of the tour. While it is hot, it keeps some changes that make the tour longer."""

import math
import os
import random

HEAT = float(os.environ.get("HEAT", "100"))
STEPS = 60_000

cities = [tuple(map(int, input().split())) for _ in range(int(input()))]
apart = [[math.dist(one, other) for other in cities] for one in cities]
tour, chance = list(range(len(cities))), random.Random(0)
for step in range(STEPS):
    start, end = sorted((int(chance.random() * len(tour)), int(chance.random() * (len(tour) - 1))))
    before, first, last, after = tour[start - 1], tour[start], tour[end], tour[(end + 1) % len(tour)]
    cost = apart[before][last] + apart[first][after] - apart[before][first] - apart[last][after]
    if cost < HEAT * (1 - step / STEPS) * chance.expovariate(1):
        tour[start : end + 1] = reversed(tour[start : end + 1])
print(*tour)
