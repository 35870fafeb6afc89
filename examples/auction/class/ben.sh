#!/bin/sh
# Forgets that coins run out.
while read -r _ _ value _; do
    echo $((3 * value))
done
