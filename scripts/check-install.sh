#!/usr/bin/env bash
# Installs the committed tree in both ways, removes the checkout, and does the main job with each install:
# in an empty folder and, when started by root, as an ordinary user.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"

git clone --quiet . "$scratch/checkout"
cargo install --quiet --locked --git "file://$scratch/checkout" --root "$scratch/cargo" --target-dir "${CARGO_TARGET_DIR:-target}" referee
rm -rf "$scratch/checkout"

mkdir "$scratch/archive"
tar -xzf "$(scripts/release.sh)" -C "$scratch/archive" --strip-components 1
for file in bin/reference-solver share/man/man1/referee.1 share/man/man1/referee-run.1 share/bash-completion/completions/referee share/doc/dice-referee/LICENSE; do
    test -s "$scratch/archive/$file"
done

for program in "$scratch"/archive/bin/*; do
    headers=$(readelf --program-headers --dynamic "$program")
    if grep -E 'INTERP|NEEDED' <<< "$headers"; then
        echo "$program is not linked statically" >&2
        exit 1
    fi
done

as_user=()
if [ "$(id -u)" = 0 ]; then
    as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
for install in cargo archive; do
    home=$scratch/$install-home
    install -d -m 777 "$home"
    "${as_user[@]}" env -i -C "$home" HOME="$home" PATH="$scratch/$install/bin:/usr/bin:/bin" sh -euc '
        referee run
        mkdir class && echo "echo 0 RIGHT" > class/ada.sh
        referee grade class --cases statement --csv grades.csv
        grep -q "ada,.*50" grades.csv'
done
