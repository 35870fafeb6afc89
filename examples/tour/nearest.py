"""Always goes to the nearest city that is left."""

import math

cities = [tuple(map(int, input().split())) for _ in range(int(input()))]
tour, left = [0], set(range(1, len(cities)))
while left:
    tour.append(min(left, key=lambda city: math.dist(cities[tour[-1]], cities[city])))
    left.remove(tour[-1])
print(*tour)
