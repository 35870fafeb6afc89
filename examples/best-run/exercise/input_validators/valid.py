"""Exits with 42 if the input is a count and that many numbers from -100 to 100."""

import sys

count, numbers = ([int(word) for word in line.split()] for line in sys.stdin)
is_valid = count == [len(numbers)] and numbers and all(abs(number) <= 100 for number in numbers)
sys.exit(42 if is_valid else 43)
