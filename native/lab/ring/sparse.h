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
static inline uint32_t sparse_wrap(uint32_t r, uint32_t i) { return i - (r & (0u - (i >= r))); }

/* As sparse_get and sparse_toggle, for a position below 2r in the two blocks of an error. */
static inline uint32_t sparse_get_pair(uint32_t r, vec *const pair[2], uint32_t position) {
  return sparse_get(pair[position >= r], sparse_wrap(r, position));
}

static inline void sparse_toggle_pair(uint32_t r, vec *const pair[2], uint32_t position) {
  sparse_toggle(pair[position >= r], sparse_wrap(r, position));
}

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
void sparse_unpack(uint32_t r, uint8_t *bits, const vec *a);

enum { SPARSE_SLACK = 3 };

/* Lists the ones of an error's two blocks as positions below 2r, in rising order, and returns how
 * many there are. It may write SPARSE_SLACK entries past them. */
uint32_t sparse_list_pair(uint32_t r, uint32_t *positions, vec *const pair[2]);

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
