"""Wrong: turns each six up where it stands, with no thought for Rossi or the final group."""

TO_TOP = {
    "WEST": ["RIGHT"],
    "EAST": ["LEFT"],
    "NORTH": ["DOWN"],
    "SOUTH": ["UP"],
    "BOTTOM": ["RIGHT", "RIGHT"],
}

for die in range(int(input())):
    for direction in TO_TOP.get(input().split()[2], []):
        print(die, direction)
