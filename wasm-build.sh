#!/usr/bin/env bash
# Builds the WebAssembly binaries with a pinned toolchain, which it installs when that is missing.
# This file is the only home of compiler flags and source lists.
set -euo pipefail
cd "$(dirname "$0")"

toolchain=${BIKE_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/bike-wasm/emscripten-4.0.9}
out=bindings/generated

core=(native/base/*.c native/simd128/*.c native/core/*.c)
flags=(-std=c11 -O3 -flto -Inative -Wall -Wextra -Wconversion -Werror -fvisibility=hidden
  -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -mbulk-memory
  --no-entry -sSTANDALONE_WASM -sSTACK_SIZE=8192 -sMALLOC=none -Wl,--stack-first -sGLOBAL_BASE=8192)

emcc() { PATH="$toolchain/bin:$PATH" EM_BINARYEN_ROOT="$PWD/node_modules/binaryen" command emcc "$@"; }

mkdir -p "$out"
emcc "${flags[@]}" -sINITIAL_MEMORY=1mb -msimd128 "${core[@]}" native/bike.c -o "$out/kem.wasm"
emcc "${flags[@]}" -sINITIAL_MEMORY=1mb "${core[@]}" native/bike.c -o "$out/kem-scalar.wasm"
