#include "lab/ring/sparse.h"

void sparse_unpack(uint32_t r, uint8_t *bits, const vec *a) {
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

/* It takes SPARSE_SLACK ones from every word without asking whether there are so many, which saves
 * a mispredicted branch or two on each. */
static void list_loosely(uint32_t r, uint32_t *next, const vec *a, uint32_t offset) {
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
}

NOINLINE uint32_t sparse_list_pair(uint32_t r, uint32_t *positions, vec *const pair[2]) {
  uint32_t count = 0;
  for (uint32_t b = 0; b < 2; b++) {
    const uint32_t weight = poly_weight(r, pair[b]);
    /* Where nearly every word is zero, the plain loop's branches are predicted well. */
    if (weight > r / 512)
      list_loosely(r, positions + count, pair[b], b * r);
    else if (weight > 0)
      sparse_list(r, positions + count, pair[b], b * r);
    count += weight;
  }
  return count;
}
