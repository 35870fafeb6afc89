"""A Dice Duel bot to start from: it captures when it can, and otherwise keeps a high face up.

Try it with `referee duel examples/bots/starter.py random`.
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple

LEAGUE = 1  # The input does not tell. With 2, the bot's moves are legal in both leagues.

Cell = tuple[int, int]
Faces = tuple[int, ...]  # top, front, bottom, back, left, right

# For each letter: the step in columns and rows, and where each face comes from after the roll.
ROLLS = {
    "U": (0, 1, (1, 2, 3, 0, 4, 5)),
    "D": (0, -1, (3, 0, 1, 2, 4, 5)),
    "R": (1, 0, (4, 1, 5, 3, 2, 0)),
    "L": (-1, 0, (5, 1, 4, 3, 0, 2)),
}


class Die(NamedTuple):
    mine: bool
    faces: Faces


class Move(NamedTuple):
    """The fields are in order of importance, so the greatest move is the best."""

    captures: bool
    new_top: int
    text: str


def moves(board: dict[Cell, Die], path: list[Cell], faces: Faces, steps: int, text: str) -> Iterator[Move]:
    """Every legal way to finish a move that has `steps` left."""
    for letter, (right, up, sources) in ROLLS.items():
        cell = (path[-1][0] + right, path[-1][1] + up)
        if not (0 <= cell[0] < 8 and 0 <= cell[1] < 8) or cell in path:
            continue
        other, new_top = board.get(cell), faces[sources[0]]
        if steps > 1:
            if other is None:
                rolled = tuple(faces[source] for source in sources)
                yield from moves(board, [*path, cell], rolled, steps - 1, text + letter)
        elif other is None or (not other.mine and (LEAGUE == 1 or new_top + other.faces[0] == 7)):
            yield Move(other is not None, new_top, text + letter)


def main() -> None:
    while count := sys.stdin.readline():
        board: dict[Cell, Die] = {}
        names: dict[Cell, str] = {}
        for _ in range(int(count)):
            owner, name, *faces = sys.stdin.readline().split()
            cell = (ord(name[0]) - ord("A"), int(name[1]) - 1)
            board[cell], names[cell] = Die(owner == "0", tuple(map(int, faces))), name
        best = max(
            move
            for cell, die in board.items()
            if die.mine
            for move in moves(board, [cell], die.faces, die.faces[0], f"{names[cell]} ")
        )
        print(best.text, flush=True)


if __name__ == "__main__":
    main()
