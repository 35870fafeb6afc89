"""A short CodinDice solver: A* over whole boards. It is exact, and quick up to about four dice."""

import heapq
from functools import cache

Cell = tuple[int, int]
Dice = tuple[tuple[int, int, str], ...]  # x, y, and the side that shows the six

# Each direction's step, and the cycle that it sends the six round.
ROLLS = {
    "RIGHT": (1, 0, ("TOP", "EAST", "BOTTOM", "WEST")),
    "LEFT": (-1, 0, ("TOP", "WEST", "BOTTOM", "EAST")),
    "DOWN": (0, 1, ("TOP", "SOUTH", "BOTTOM", "NORTH")),
    "UP": (0, -1, ("TOP", "NORTH", "BOTTOM", "SOUTH")),
}
LEAST_ROLLS = {"TOP": 0, "IRON": 0, "BOTTOM": 2}


@cache
def group(cells: frozenset[Cell], start: Cell) -> frozenset[Cell]:
    found = [start]
    for x, y in found:
        found += cells.intersection([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]).difference(found)
    return frozenset(found)


def estimate(dice: Dice) -> int:
    return sum(LEAST_ROLLS.get(face, 1) for _, _, face in dice)


def solve(start: Dice) -> tuple[str, ...]:
    queue: list[tuple[int, Dice, int, tuple[str, ...]]] = [(estimate(start), start, 0, ())]
    seen = set()
    while queue:
        _, dice, rossi, rolls = heapq.heappop(queue)
        cells = frozenset(die[:2] for die in dice)
        reach = group(cells, dice[rossi][:2])
        if reach == cells and estimate(dice) == 0:
            return rolls
        if (state := (frozenset(dice), reach)) in seen:
            continue
        seen.add(state)
        for index, (x, y, face) in enumerate(dice):
            if face == "IRON" or (x, y) not in reach:
                continue
            for name, (dx, dy, cycle) in ROLLS.items():
                if 0 <= x + dx < 4 and 0 <= y + dy < 4 and (x + dx, y + dy) not in cells:
                    turned = cycle[(cycle.index(face) + 1) % 4] if face in cycle else face
                    after = (*dice[:index], (x + dx, y + dy, turned), *dice[index + 1 :])
                    longer = (*rolls, f"{index} {name}")
                    heapq.heappush(queue, (len(longer) + estimate(after), after, index, longer))
    raise SystemExit("no solution")


def main() -> None:
    lines = [input().split() for _ in range(int(input()))]
    for roll in solve(tuple((int(x), int(y), face) for x, y, face in lines)):
        print(roll)


if __name__ == "__main__":
    main()
