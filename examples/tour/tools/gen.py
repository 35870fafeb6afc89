"""Writes 50 inputs into `in`. Each has the number of cities, and then a line `x y` for each."""

import random
from pathlib import Path

folder = Path(__file__).parent / "in"
folder.mkdir(exist_ok=True)
for seed in range(50):
    chance = random.Random(seed)
    cities = [f"{chance.randrange(1000)} {chance.randrange(1000)}" for _ in range((20, 40, 80)[seed % 3])]
    (folder / f"{seed:04}.txt").write_text("\n".join([str(len(cities)), *cities, ""]))
