/* The vector that every kernel is written against: 128 bits, as WebAssembly SIMD or as plain C.
 *
 * Bit i of a vector is bit i % 8 of its byte i / 8, and "lane" alone means one such bit. No
 * operation branches on its operands, and we assume that multiplying, shifting and swizzling take
 * constant time. vec128_simd.h documents them, and vec128_plain.h is its twin for the scalar
 * fallback and for native builds (little-endian). */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/ct.h"
#include "base/inline.h"

/* A row is a string of 112 bits, in the low 56 bits of each half of a vector. The spare byte on top
 * of each half may hold anything: it is what lets a row rotate with a single shift. */
enum { ROW_BITS = 112, ROW_HALF_BITS = 56 };

#ifdef __wasm_simd128__
#include "simd128/vec128_simd.h"
#else
#include "simd128/vec128_plain.h"
#endif

INLINE vec vec_splat64(uint64_t x) { return vec_make(x, x); }

INLINE vec vec_zero(void) { return vec_splat64(0); }

INLINE vec vec_ones(void) { return vec_splat64(UINT64_MAX); }

INLINE vec vec_load(const void *unaligned) {
  vec x;
  memcpy(&x, unaligned, sizeof x);
  return x;
}

INLINE void vec_store(void *unaligned, vec x) { memcpy(unaligned, &x, sizeof x); }

/* *sum += x, over GF(2). */
INLINE void vec_add_to(vec *sum, vec x) { *sum = vec_xor(*sum, x); }

INLINE ct_mask vec_is_zero(vec x) {
  const uint64_t any = vec_low(x) | vec_high(x);
  return ct_is_zero((uint32_t)(any | any >> 32));
}

/* The positions in a 64-bit word whose index has this bit set, for a bit from 0 to 5. */
INLINE uint64_t word_pattern(uint32_t bit) {
  static const uint64_t patterns[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                      0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
  return patterns[bit];
}

/* The lanes whose index has this bit set, for a bit from 0 to 6. */
INLINE vec vec_pattern(uint32_t bit) {
  return bit == 6 ? vec_make(0, UINT64_MAX) : vec_splat64(word_pattern(bit));
}

/* Swaps the lanes of a whose index has a constant bit set with the lanes of b that have it clear:
 * one stage of a transposition, and its own inverse. */
INLINE void vec_exchange(vec *a, vec *b, uint32_t bit) {
  if (bit == 6) {
    const vec lows = vec_lows(*a, *b);
    *b = vec_highs(*a, *b);
    *a = lows;
    return;
  }
  const vec moved = vec_opaque(vec_and(vec_xor(*a, vec_shl64(*b, 1u << bit)), vec_pattern(bit)));
  vec_add_to(a, moved);
  vec_add_to(b, vec_shr64(moved, 1u << bit));
}
