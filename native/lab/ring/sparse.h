/* Single coefficients and lists of positions. Positions steer addresses here, unlike in poly.h. */
#pragma once

#include "core/poly.h"
#include "simd128/bits.h"

static inline uint32_t sparse_get(const vec *a, uint32_t i) {
  return ((const uint8_t *)a)[i / 8] >> (i % 8) & 1;
}

static inline void sparse_toggle(vec *a, uint32_t i) {
  ((uint8_t *)a)[i / 8] ^= (uint8_t)(1 << (i % 8));
}

/* i mod r, for i below 2r. */
static inline uint32_t sparse_wrap(uint32_t r, uint32_t i) { return i < r ? i : i - r; }

/* The lowest position from `from` on at which a has a one, or r if there is none. */
static inline uint32_t sparse_next(uint32_t r, const vec *a, uint32_t from) {
  for (; from < r; from = (from | 63) + 1) {
    const uint64_t word = bits_word(a, from / 64) >> from % 64;
    if (word) return from + (uint32_t)__builtin_ctzll(word);
  }
  return r;
}

/* Lists the ones of a in rising order, each plus the offset, and returns how many there are. */
static inline uint32_t sparse_list(uint32_t r, uint32_t *positions, const vec *a, uint32_t offset) {
  uint32_t count = 0;
  for (uint32_t i = 0; 64 * i < r; i++) {
    for (uint64_t word = bits_word(a, i); word; word &= word - 1) {
      positions[count++] = offset + 64 * i + (uint32_t)__builtin_ctzll(word);
    }
  }
  return count;
}

/* Sets byte i to coefficient i of a, and up to seven bytes past r to zero. */
static inline void sparse_unpack(uint32_t r, uint8_t *bits, const vec *a) {
  const uint64_t ones = 0x0101010101010101;
  for (uint32_t i = 0; i < poly_bytes(r); i++) {
    /* Byte j keeps bit j of its copy, and adding 0x7f carries that bit to the top. */
    const uint64_t picked = ((const uint8_t *)a)[i] * ones & 0x8040201008040201;
    const uint64_t eight = (picked + 0x7f * ones) >> 7 & ones;
    memcpy(bits + 8 * i, &eight, sizeof eight);
  }
}
