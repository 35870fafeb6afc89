#!/bin/bash
read -r _
mapfile -t largest < <(tr ' ' '\n' | sort -n | tail -n 2)
echo $((largest[0] + largest[1]))
