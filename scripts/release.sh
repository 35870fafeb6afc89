#!/usr/bin/env bash
# Builds the release archive in dist/, and prints its path. Unpack it over ~/.local or /usr/local.
set -euo pipefail
cd "$(dirname "$0")/.."

# Linked statically, so that they run on a distribution whose C library is older than this machine's.
for program in referee reference-solver; do
    cargo rustc --release --locked --package "$program" --bin "$program" -- -C target-feature=+crt-static >&2
done
binaries=${CARGO_TARGET_DIR:-target}/release
name=dice-referee-$("$binaries/referee" --version | cut -d ' ' -f 2)-$(uname -m)-linux
root=dist/$name

rm -rf "$root"
install -D -t "$root/bin" "$binaries/referee" "$binaries/reference-solver"
install -D -m 644 -t "$root/share/doc/dice-referee" LICENSE README.md
cp -R docs examples "$root/share/doc/dice-referee"
"$binaries/referee" man "$root/share/man/man1"
for completions in bash:bash-completion/completions/referee zsh:zsh/site-functions/_referee fish:fish/vendor_completions.d/referee.fish; do
    "$binaries/referee" completions "${completions%%:*}" | install -D -m 644 /dev/stdin "$root/share/${completions#*:}"
done

tar -czf "$root.tar.gz" --owner=0 --group=0 -C dist "$name"
rm -r "$root"
echo "$PWD/$root.tar.gz"
