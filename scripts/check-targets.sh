#!/usr/bin/env bash
# Type-checks the workspace and its tests for macOS and for Linux on ARM. Nothing is linked or run.
# $1 is a Rust toolchain with the sources of its standard library, as .ci/install-tools puts in $tools/cross.
set -euo pipefail
toolchain=$(realpath "${1:-$(rustc --print sysroot)}")
cd "$(dirname "$0")/.."

# Checking the standard library from its sources needs no download for each target, but is an unstable feature.
export PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Dwarnings
cargo check --workspace --all-targets --locked -Z build-std --message-format short \
    --target-dir "${CARGO_TARGET_DIR:-target}/cross" \
    --target aarch64-apple-darwin --target aarch64-unknown-linux-gnu
