/* Strings of bits, least significant first. Contents may be secret; lengths and offsets are public.
 *
 * A string from bits_new has spare zero vectors after its end, so that kernels may read and write
 * whole vectors at any byte offset inside it. */
#pragma once

#include "simd128/vec128.h"

static inline uint32_t bits_vectors(uint32_t bits) { return (bits + 127) / 128; }

/* A string of zeros in scratch memory. */
vec *bits_new(uint32_t bits);

/* A new string of the first `bits` bits of (bits + 7) / 8 bytes. */
vec *bits_from_bytes(const void *bytes, uint32_t bits);

/* Bits 64 i to 64 i + 63. */
static inline uint64_t bits_word(const void *a, uint32_t i) {
  uint64_t word;
  memcpy(&word, (const uint8_t *)a + 8 * i, sizeof word);
  return word;
}

/* A vector whose first `bits` lanes are set, for up to 127 of them. */
static inline vec bits_below(uint32_t bits) {
  const uint64_t part = (UINT64_C(1) << bits % 64) - 1;
  return bits < 64 ? vec_make(part, 0) : vec_make(UINT64_MAX, part);
}

/* Bits `at` to `at` + 127. */
static inline vec bits_load(const void *a, uint32_t at) {
  const uint8_t *bytes = (const uint8_t *)a + at / 8;
  return vec_or(vec_shr64(vec_load(bytes), at % 8), vec_shl64(vec_load(bytes + 1), 8 - at % 8));
}

/* Adds `count` whole vectors, from any address, to out, in rising order. */
void bits_add_vectors(vec *out, const void *a, uint32_t count);

/* Adds `count` bits of a, from bit `from` on, to out, from bit `to` on. The two ranges may lie in
 * one string if they do not overlap. */
void bits_add(vec *out, uint32_t to, const vec *a, uint32_t from, uint32_t count);

/* Clears what kernels wrote past the end: from bit `bits` to the end of the vector after its own.
 */
void bits_trim(vec *a, uint32_t bits);

/* A new string of `bits` bits, at least `period`, that repeats a, which has `period` bits. */
vec *bits_repeat(const vec *a, uint32_t period, uint32_t bits);

/* Adds bit from + i of a to bit to + count - 1 - i of out, for each i below count. out may be a. */
void bits_add_reversed(vec *out, uint32_t to, const vec *a, uint32_t from, uint32_t count);
