#!/usr/bin/env bash
# npm run test:hosts: installs the other runtimes and bundlers if need be, then runs tests/package/hosts.
set -euo pipefail
cd "$(dirname "$0")/.."

node scripts/setup.js
tools=tests/package/hosts/tools
installed=$tools/node_modules/installed-lock.json
if ! cmp --silent "$tools/package-lock.json" "$installed"; then
  npm ci --prefix "$tools" --no-audit --no-fund
  cp "$tools/package-lock.json" "$installed"
fi
npx vitest run --config tests/package/hosts/vitest.config.ts "$@"
