#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. A failure here is shown to the teacher.
set -euo pipefail
root=${AUTOGRADER:-/autograder}

# The languages that students may use. `referee doctor` names the package of each other one.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
    gcc g++ libc6-dev default-jdk-headless nodejs python3 python3-numpy

# The release archive's binary is static, so it needs no Rust and no newer C library.
mkdir -p "$root/referee"
tar -xzf "$root"/source/dice-referee-*.tar.gz -C "$root/referee" --strip-components 1

# Finds a missing or misspelt exam now, and not when the first student submits.
cd "$root/source"
"$root/referee/bin/referee" cases list
