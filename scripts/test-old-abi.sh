#!/usr/bin/env bash
# Runs `cargo test` as if Landlock had the ABI $1 and mounts could not be changed. Further arguments go to cargo.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Some tests run as another user, who must be able to load the library too.
chmod 755 "$scratch"
rustc -O --edition 2024 --crate-type cdylib --out-dir "$scratch" referee/tests/programs/old_kernel.rs

LD_PRELOAD=$scratch/libold_kernel.so LANDLOCK_ABI=$1 KERNEL_LACKS=mounts cargo test --workspace "${@:2}"
