#!/usr/bin/env bash
# Boots the kernel image $1 in QEMU, and there grades a small class with the referee $2, as an ordinary user.
# Needs qemu-system-x86, busybox-static and cpio, but no root, no acceleration and no network.
set -euo pipefail
kernel=$(realpath "$1")
referee=$(realpath "$2")
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/root
mkdir -p "$root"/{bin,dev,etc,home/teacher,proc,tmp,usr/bin}
chmod 755 "$root"

install -s "$referee" "$root/usr/bin/referee"
install "$(command -v busybox)" "$(command -v bash)" "$root/bin"
rustc -O --edition 2024 -C strip=symbols --out-dir "$root/usr/bin" referee/tests/programs/probe.rs
# ldd fails on a statically linked binary, which needs nothing.
{ ldd "$root"/usr/bin/* "$root/bin/bash" 2> /dev/null || true; } | grep -o '/lib[^ ]* (' | tr -d '(' | sort -u |
    while read -r library; do install -D "$library" "$root$library"; done
install scripts/debian-kernel/{init,grade.sh} "$root"

(cd "$root" && find . | cpio --quiet --create --format newc --owner 0:0) > "$scratch/initramfs"
timeout 300 qemu-system-x86_64 -accel tcg -m 1024 -nodefaults -nic none -display none -serial stdio -no-reboot \
    -kernel "$kernel" -initrd "$scratch/initramfs" -append 'console=ttyS0 quiet panic=-1' < /dev/null |
    tee "$scratch/console"
grep -q '^All is as it should be' "$scratch/console"
