#!/usr/bin/env bash
# Runs main.rs on 32-bit x86 Linux, and in Node as WebAssembly with simd128.
set -euo pipefail
cd "$(dirname "$0")/.."

for target in i686-unknown-linux-musl wasm32-unknown-unknown; do
    [ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
done
# One build for both would give each the other's features.
build() { cargo build --manifest-path .portability/Cargo.toml --target-dir target --target "$1"; }

# With musl and Rust's own linker, no 32-bit C libraries are needed.
CARGO_TARGET_I686_UNKNOWN_LINUX_MUSL_LINKER=rust-lld build i686-unknown-linux-musl
target/i686-unknown-linux-musl/debug/portability

CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128" build wasm32-unknown-unknown
# A dependency declares imports, which the library must never call.
node -e 'const missing = new Proxy({}, { get: (_, name) => () => assert.fail(name) });
    WebAssembly.instantiate(fs.readFileSync(process.argv[1]), new Proxy({}, { get: () => missing }))
        .then(({ instance }) => process.exit(instance.exports.main(0, 0)))' \
    target/wasm32-unknown-unknown/debug/portability.wasm
echo "The library is right on 32 bits and as WebAssembly."
