#!/usr/bin/env bash
# Builds the app, checks its code, and drives it in Chromium and Firefox. The tests need `target/debug/deduce`.
set -euo pipefail
cd "$(dirname "$0")"

npm ci --silent
npm run build
npm run check
npx biome ci --error-on-warnings ../src/tree/explorer/*.js ../src/tree/explorer/*.css
npm test
BROWSER=firefox npm test
