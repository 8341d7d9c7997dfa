#!/usr/bin/env bash
# Runs main.rs on 32-bit x86 Linux, and in Node as WebAssembly with simd128.
set -euo pipefail
cd "$(dirname "$0")/.."

# With musl and Rust's own linker, no 32-bit C libraries are needed.
rustup target add i686-unknown-linux-musl wasm32-unknown-unknown
CARGO_TARGET_I686_UNKNOWN_LINUX_MUSL_LINKER=rust-lld \
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128" \
    cargo build --manifest-path .portability/Cargo.toml --target-dir target \
    --target i686-unknown-linux-musl --target wasm32-unknown-unknown

target/i686-unknown-linux-musl/debug/portability
node -e 'WebAssembly.instantiate(fs.readFileSync(process.argv[1]))
    .then(({ instance }) => process.exit(instance.exports.main(0, 0)))' \
    target/wasm32-unknown-unknown/debug/portability.wasm
echo "The library is right on 32 bits and as WebAssembly."
