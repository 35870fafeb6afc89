"""Prints an input of SIZE numbers: python3 gen.py SEED SIZE"""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
print(size)
print(*(random.randint(-100, 100) for _ in range(size)))
