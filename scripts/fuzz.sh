#!/usr/bin/env bash
# Fuzzes the readers of users' files, for $1 seconds each: all of them, or the targets that are named after it.
# Needs cargo-fuzz and a C++ compiler. An input that fails is kept in referee/fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/../referee"

# The same versions of the libraries as the product has.
cp ../Cargo.lock fuzz/
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(cargo fuzz list)
for target in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$target"
    # Stable Rust has no sanitizer, and the readers have no unsafe code.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" "fuzz/corpus/$target" "fuzz/seeds/$target" -- \
        -max_total_time="${1:-60}" -timeout=10 -verbosity=0 -print_final_stats=1
done
