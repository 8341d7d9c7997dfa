#!/usr/bin/env bash
# Runs the kernel tests under QEMU on CPUs that this machine may not be: Haswell (AVX2), Nehalem
# (portable) and, if Rust has that target, 64-bit Arm (NEON).
# Needs Debian's qemu-user, and for Arm gcc-aarch64-linux-gnu.
set -euo pipefail
cd "$(dirname "$0")/.."
tests=(test --locked --lib --no-default-features)

for cpu in Haswell Nehalem; do
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu $cpu" \
        cargo "${tests[@]}" -- kernel:: --nocapture
done

arm=aarch64-unknown-linux-gnu
if [ -d "$(rustc --print target-libdir --target $arm)" ]; then
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
        cargo "${tests[@]}" --target $arm -- kernel:: --nocapture
else
    echo "NEON skipped: Rust has no standard library for $arm" >&2
fi
