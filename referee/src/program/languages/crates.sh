#!/bin/sh
# Builds one Rust file with those of CodinGame's crates that it names.
# usage: crates.sh SCRATCH MAIN
set -eu
project=$1/crates
mkdir -p "$project/src"
cp "$2" "$project/src/main.rs"
{
    printf '[package]\nname = "program"\nversion = "1.0.0"\nedition = "2021"\n[workspace]\n[dependencies]\n'
    for crate in chrono=0.4 itertools=0.14 libc=0.2 rand=0.9 regex=1 time=0.3; do
        name=${crate%=*}
        if grep -Eq "(^|[^:[:alnum:]_])$name::|(crate|use) +$name" "$2"; then
            printf '%s = "%s"\n' "$name" "${crate#*=}"
        fi
    done
} > "$project/Cargo.toml"
cargo build --quiet --release --manifest-path "$project/Cargo.toml" --target-dir "$project/target"
cp "$project/target/release/program" program
