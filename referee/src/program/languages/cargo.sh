#!/bin/sh
# Builds a Cargo project, and gathers its programs in built/bin.
# `cargo install` would do both, but it moves files between folders, which the sandbox denies before Linux 5.19.
# usage: cargo.sh SCRATCH
set -eu
cargo build --quiet --release --target-dir "$1/target"
mkdir -p built/bin
find "$1/target/release" -maxdepth 1 -type f ! -name '*.*' -exec cp {} built/bin/ \;
