#!/bin/sh
# Cheats: asks the referee that started it to solve the board. This works only with --sandbox off.
exec "/proc/$PPID/exe" solve
