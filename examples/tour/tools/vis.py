"""Scores a tour, as `vis.py INPUT OUTPUT`. The output lists every city once, counted from 0."""

import math
import sys
from pathlib import Path

cities = [tuple(map(int, line.split())) for line in Path(sys.argv[1]).read_text().splitlines()[1:]]
words = Path(sys.argv[2]).read_text(errors="replace").split()
print(f"[DATA] cities = {len(cities)}")
if sorted(words) != sorted(map(str, range(len(cities)))):
    print("the tour must visit every city once")
    print("Score = 0")
else:
    tour = [cities[int(word)] for word in words]
    print(f"Score = {round(sum(map(math.dist, tour, tour[1:] + tour[:1])))}")
