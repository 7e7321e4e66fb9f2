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

/* The compiler's own vector of bytes, which it splits up where there is no SIMD. */
typedef uint8_t bytes16 __attribute__((vector_size(16)));

enum { SPARSE_UNPACK_SLACK = 64 };

/* Sets byte i to coefficient i of a, and up to SPARSE_UNPACK_SLACK bytes past r to zero. */
static inline void sparse_unpack(uint32_t r, uint8_t *bits, const vec *a) {
  const bytes16 masks = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8_t *from = (const uint8_t *)a;
  for (const uint8_t *end = bits + r; bits < end;) {
    UNROLL for (uint32_t k = 0; k < 4; k++, from += 2, bits += 16) {
      bytes16 x;
      memcpy(&x, from, sizeof x);
      x = __builtin_shufflevector(x, x, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
      x = -(bytes16)((x & masks) == masks);
      memcpy(bits, &x, sizeof x);
    }
  }
}

enum { SPARSE_SLACK = 3 };

/* As sparse_list, but it may write SPARSE_SLACK entries past the list. It takes that many ones from
 * every word without asking, which for a sparse polynomial saves a mispredicted branch or two on
 * each. */
static inline uint32_t sparse_list_loosely(uint32_t r, uint32_t *positions, const vec *a,
                                           uint32_t offset) {
  uint32_t *next = positions;
  for (uint32_t i = 0; 64 * i < r; i++, offset += 64) {
    uint64_t word = bits_word(a, i);
    const uint32_t ones = (uint32_t)__builtin_popcountll(word);
    UNROLL for (uint32_t k = 0; k < SPARSE_SLACK; k++, word &= word - 1) {
      next[k] = offset + (uint32_t)(word ? __builtin_ctzll(word) : 64);
    }
    for (uint32_t k = SPARSE_SLACK; word; k++, word &= word - 1) {
      next[k] = offset + (uint32_t)__builtin_ctzll(word);
    }
    next += ones;
  }
  return (uint32_t)(next - positions);
}

/* The weight of the two blocks of an error together. */
static inline uint32_t sparse_pair_weight(uint32_t r, vec *const pair[2]) {
  return poly_weight(r, pair[0]) + poly_weight(r, pair[1]);
}

/* out = a, and out = 0. A compiler turns a plain loop into memory.copy or memory.fill, for which V8
 * calls out to C, and that costs more than a short polynomial's whole loop. vec_opaque can go from
 * these when `npm run bench:dfr` is as fast at r = 587 without it. */
static inline void sparse_copy(uint32_t r, vec *out, const vec *a) {
  for (uint32_t v = 0; v < bits_vectors(r); v++) out[v] = vec_opaque(a[v]);
}

static inline void sparse_clear(uint32_t r, vec *out) {
  for (uint32_t v = 0; v < bits_vectors(r); v++) out[v] = vec_opaque(vec_zero());
}
