/* Strings of bits, least significant first. Contents may be secret; lengths and offsets are public.
 *
 * A string from bits_new has spare zero vectors after its end, so that kernels may read and write
 * whole vectors at any byte offset inside it. */
#pragma once

#include "simd128/vec128.h"

static inline uint32_t bits_vectors(uint32_t bits) { return (bits + 127) / 128; }

/* A string of zeros in scratch memory. */
vec *bits_new(uint32_t bits);

/* Bits `at` to `at` + 127. */
static inline vec bits_load(const vec *a, uint32_t at) {
  const uint8_t *bytes = (const uint8_t *)a + at / 8;
  return vec_or(vec_shr64(vec_load(bytes), at % 8), vec_shl64(vec_load(bytes + 1), 8 - at % 8));
}

/* Adds `count` bits of a, from bit `from` on, to out, from bit `to` on. The two ranges may lie in
 * one string if they do not overlap. */
void bits_add(vec *out, uint32_t to, const vec *a, uint32_t from, uint32_t count);

/* Clears the bits from `bits` to the end of the vector that holds that bit. */
void bits_trim(vec *a, uint32_t bits);

/* A new string of `bits` bits that repeats the first `period` bits of a. */
vec *bits_repeat(const vec *a, uint32_t period, uint32_t bits);

/* Sets bit i of out to bit count - 1 - i of a, for i below count, and trims out there. The strings
 * must be distinct. */
void bits_reverse(vec *out, const vec *a, uint32_t count);
