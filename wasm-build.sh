#!/usr/bin/env bash
# Builds the WebAssembly binaries and their typed wrappers into bindings/generated, with a pinned
# toolchain that it installs when missing. This is the only home of compiler flags and source lists.
#
#   ./wasm-build.sh        everything, and the stamp of the sources
#   ./wasm-build.sh kem    one binary, for a quick turn; the stamp stays stale
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C # globs decide the link order, which must not vary with the locale

only=${1:-}
case $only in
'' | kem | lab | probes) ;;
*) echo "wasm-build.sh: the binaries are kem, lab and probes, got $only" >&2 && exit 2 ;;
esac
out=bindings/generated
work=.build/wasm

core=(native/base/*.c native/simd128/*.c native/core/*.c)
# The source says what to unroll and inline. Binaryen also merges a function into its one caller.
# That shortens a first exchange in WebKit, which stops to compile each function, but the largest
# kernels need the registers to themselves, hence the limit.
# Scratch memory is a byte array that holds one type after another, and vectors are also read as
# field elements, so the compiler must not infer from types that two accesses are apart.
flags=(-std=c11 -O3 -flto -fno-strict-aliasing -Inative -Wall -Wextra -Wconversion -Werror -fvisibility=hidden
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=1600 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -mbulk-memory
  --no-entry -sSTANDALONE_WASM -sSTACK_SIZE=8192 -sMALLOC=none -Wl,--stack-first)

toolchain=$(scripts/conda-env.sh emscripten-4.0.9 emscripten=4.0.9 clang=21.1.8)
[ -d node_modules/binaryen ] || npm ci --include=dev --ignore-scripts --no-audit --no-fund

# conda-forge's Binaryen is too old for this Emscripten, so the pinned one comes from npm.
emcc() {
  PATH="$toolchain/bin:$PATH" EM_BINARYEN_ROOT="$PWD/node_modules/binaryen" command emcc "$@"
}

# binary NAME HEADER ARGUMENT...: NAME.wasm, NAME-scalar.wasm, and the wrappers NAME.ts for the
# exports of HEADER. The arguments are sources and further flags.
binary() {
  local name=$1 header=$2 failed=0
  shift 2
  [ "${only:-$name}" = "$name" ] || return 0
  emcc "${flags[@]}" "$@" -o "$work/$name-scalar.wasm" &
  emcc "${flags[@]}" -msimd128 "$@" -o "$work/$name.wasm" || failed=1
  wait $! && [ $failed = 0 ] || exit 1
  emcc -std=c11 -Inative -fsyntax-only -Xclang -ast-dump=json -include "$header" \
    -Qunused-arguments -c -x c /dev/null >"$work/$name.json"
  node --import tsx bindings/bindgen/main.ts "$name" "$work" "$out"
  echo "$name.wasm: $(wc -c <"$out/$name.wasm") bytes, $(gzip -9 <"$out/$name.wasm" | wc -c) gzipped"
}

mkdir -p "$out" "$work"
# Inlining no more than the source asks for takes a tenth off the KEM's size, at the same speed.
small=(-sINITIAL_MEMORY=1mb -mllvm -inline-threshold=0 "-Wl,-mllvm,-inline-threshold=0")
binary kem native/bike.h "${small[@]}" "${core[@]}" native/bike.c
binary lab native/lab/lab.h -sINITIAL_MEMORY=17mb -DSCRATCH_BYTES=16777216 -sSTACK_SIZE=65536 \
  "${core[@]}" native/lab/*/*.c
binary probes native/probes/probes.h "${small[@]}" "${core[@]}" native/probes/*.c

[ -n "$only" ] || node scripts/stamp.js write
