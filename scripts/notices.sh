#!/usr/bin/env bash
# Has cargo-about rewrite data/notices/crates.txt, the notices of the crates that the program, the wheel and the app hold.
# With --check it needs no such tool, and only fails if one of those crates is missing from the file.
set -euo pipefail
cd "$(dirname "$0")/.."
notices=data/notices/crates.txt

if [ "${1:-}" != --check ]; then
    cargo fetch --locked
    cargo about generate --workspace --frozen --fail --config scripts/notices.toml scripts/notices.hbs | tr -d '\r' >"$notices"
fi
for target in x86_64-unknown-linux-gnu wasm32-unknown-unknown; do
    cargo tree --locked --workspace --edges normal --target $target --prefix none --format '{p}'
done | awk 'NF && $1 !~ /^deduce/ { print $1, substr($2, 2) }' | sort -u | while read -r crate; do
    grep -qxF "  $crate" "$notices" || { echo "$notices lacks $crate; run $0" >&2; exit 1; }
done
