#include "lab/inversion/comb.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* Multiples lie this far apart, so that a shift finds one. */
enum { STRIDE = 16, STRIDE_BYTES = STRIDE * sizeof(vec) };
_Static_assert(COMB_MAX_BITS + 3 <= 128 * (STRIDE - 2), "a multiple fits between its zeros");

static uint32_t multiple_vectors(uint32_t bits) { return bits_vectors(bits + 3); }

comb_table comb_prepare(uint32_t bits, const vec *a) {
  const uint32_t vectors = multiple_vectors(bits);
  vec *table = (vec *)scratch_take(16 * STRIDE_BYTES) + 1;
  for (vec *row = table; row < table + 16 * STRIDE; row += STRIDE) {
    row[-1] = row[vectors] = vec_zero();
  }
  vec below = vec_zero();
  for (uint32_t j = 0; j < vectors; below = a[j++]) {
    vec *column = table + j;
    column[0] = vec_zero();
    UNROLL for (uint32_t shift = 0; shift < 4; shift++) {
      const vec carried = vec_shr64(vec_shr64(vec_middle(below, a[j]), 1), 63 - shift);
      const vec shifted = vec_or(vec_shl64(a[j], shift), carried);
      UNROLL for (uint32_t low = 0; low < 1u << shift; low++) {
        column[((1u << shift) + low) * STRIDE] = vec_xor(shifted, column[low * STRIDE]);
      }
    }
  }
  return table;
}

static inline vec multiple(const uint8_t *table, uint32_t nibble) {
  return vec_load(table + nibble * STRIDE_BYTES);
}

vec *comb_dot(uint32_t bits, const comb_table a[2], const vec *const b[2]) {
  const uint32_t row_bytes = 16 * multiple_vectors(bits);
  const uint32_t bytes = (bits + 7) / 8, vectors = bits_vectors(2 * bits);
  const uint8_t *b0 = (const uint8_t *)b[0], *b1 = (const uint8_t *)b[1];
  vec *sum = scratch_take((vectors + 2) * sizeof *sum);
  sum[vectors] = sum[vectors + 1] = vec_zero();
  /* High nibbles are summed apart and shifted once, so every look-up is at a whole byte. */
  vec high_below = vec_zero();
  for (uint32_t j = 0; j < vectors; j++) {
    const uint32_t at = 16 * j, first = at < row_bytes ? 0 : at - row_bytes + 1;
    const uint32_t end = at + 16 < bytes ? at + 16 : bytes;
    const uint8_t *a0 = (const uint8_t *)a[0] + at - first;
    const uint8_t *a1 = (const uint8_t *)a[1] + at - first;
    vec low = vec_zero(), high = vec_zero();
    for (uint32_t i = first; i < end; i++, a0--, a1--) {
      vec_add_to(&low, vec_xor(multiple(a0, b0[i] % 16u), multiple(a1, b1[i] % 16u)));
      vec_add_to(&high, vec_xor(multiple(a0, b0[i] / 16u), multiple(a1, b1[i] / 16u)));
    }
    const vec carried = vec_shr64(vec_middle(high_below, high), 60);
    sum[j] = vec_xor(low, vec_or(vec_shl64(high, 4), carried));
    high_below = high;
  }
  return sum;
}
