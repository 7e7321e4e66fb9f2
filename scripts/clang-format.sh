#!/usr/bin/env bash
# Runs the pinned clang-format, with the given options, on every C file.
set -euo pipefail
cd "$(dirname "$0")/.."

prefix=$(scripts/conda-env.sh clang-format-21.1.8 clang-format=21.1.8)
git ls-files -z --cached --others --exclude-standard '*.c' '*.h' |
  xargs -0 "$prefix/bin/clang-format" "$@"
