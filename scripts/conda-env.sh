#!/usr/bin/env bash
# Usage: conda-env.sh NAME PACKAGE...
# Prints the folder of a cached conda-forge environment, and creates it first if it is missing.
set -euo pipefail

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/bike-wasm/$1
shift

if [ ! -d "$prefix/bin" ]; then
  if ! installer=$(command -v micromamba || command -v conda); then
    echo "This needs $* from conda-forge: install micromamba or conda, then run it again." >&2
    exit 1
  fi
  echo "Installing $* into $prefix" >&2
  trap 'rm -rf "$prefix"' EXIT # half an environment must not pass for a whole one
  "$installer" create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2
  trap - EXIT
fi
echo "$prefix"
