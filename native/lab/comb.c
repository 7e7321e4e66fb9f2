#include "lab/comb.h"

#include "base/scratch.h"
#include "simd128/bits.h"

static uint32_t multiple_vectors(uint32_t bits) { return bits_vectors(bits + 3); }

comb_table comb_prepare(uint32_t bits, const vec *a) {
  const uint32_t vectors = multiple_vectors(bits), stride = vectors + 1;
  vec *table = (vec *)scratch_take_zeroed((16 * stride + 1) * sizeof(vec)) + 1;
  for (uint32_t j = 0; j < vectors; j++) table[stride + j] = a[j];
  for (uint32_t power = 2; power < 16; power *= 2) {
    for (uint32_t j = 0; j < vectors; j++) {
      const vec shifted = bits_load(table + power / 2 * stride + j - 1, 127);
      for (uint32_t low = 0; low < power; low++) {
        table[(power + low) * stride + j] = vec_xor(shifted, table[low * stride + j]);
      }
    }
  }
  return table;
}

vec *comb_dot(uint32_t bits, const comb_table a[2], const vec *const b[2]) {
  const uint32_t row_bytes = 16 * multiple_vectors(bits), stride = row_bytes + 16;
  const uint32_t bytes = (bits + 7) / 8, vectors = bits_vectors(2 * bits);
  const uint8_t *b0 = (const uint8_t *)b[0], *b1 = (const uint8_t *)b[1];
  /* High nibbles are summed apart and shifted once, so every look-up is at a whole byte. */
  vec *sum = bits_new(2 * bits), *high_sum = bits_new(2 * bits + 128);
  for (uint32_t j = 0; j < vectors; j++) {
    const uint32_t at = 16 * j, first = at < row_bytes ? 0 : at - row_bytes + 1;
    const uint32_t end = at + 16 < bytes ? at + 16 : bytes;
    const uint8_t *a0 = (const uint8_t *)a[0] + at - first;
    const uint8_t *a1 = (const uint8_t *)a[1] + at - first;
    vec low = vec_zero(), high = vec_zero();
    for (uint32_t i = first; i < end; i++, a0--, a1--) {
      const uint32_t x = b0[i], y = b1[i];
      low = vec_xor(low, vec_xor(vec_load(a0 + x % 16 * stride), vec_load(a1 + y % 16 * stride)));
      high = vec_xor(high, vec_xor(vec_load(a0 + x / 16 * stride), vec_load(a1 + y / 16 * stride)));
    }
    sum[j] = low;
    high_sum[j + 1] = high;
  }
  for (uint32_t j = 0; j < vectors; j++) sum[j] = vec_xor(sum[j], bits_load(high_sum + j, 124));
  return sum;
}
