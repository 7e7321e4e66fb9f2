/* Fermat inversions: a chain of k-squarings and products, which
 * bindings/lab/inversion/chains.ts lays out. */
#include <string.h>

#include "base/scratch.h"
#include "lab/inversion/invert.h"
#include "lab/ring/sparse.h"
#include "simd128/bits.h"
#include "simd128/permute.h"

void lab_squaring_map(uint32_t r, uint32_t k, uint16_t *map) {
  const uint32_t step = permute_stride(r, k);
  for (uint32_t i = 0, from = 0; i < r; i++, from = sparse_wrap(r, from + step)) {
    map[i] = (uint16_t)from;
  }
}

/* Moves bit i of 32 to bit 2i of 64. */
static uint64_t spread(uint64_t x) {
  x = (x | x << 16) & 0x0000ffff0000ffff;
  x = (x | x << 8) & 0x00ff00ff00ff00ff;
  x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
  x = (x | x << 2) & 0x3333333333333333;
  return (x | x << 1) & 0x5555555555555555;
}

/* a = a^2: the cross terms cancel, so the bits spread out and the top half folds back. */
static void square(uint32_t r, vec *a) {
  const size_t mark = scratch_mark();
  vec *wide = bits_new(2 * r + 64);
  for (uint32_t i = 0; 32 * i < r; i++) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)a + 4 * i, sizeof word);
    const uint64_t squared = spread(word);
    memcpy((uint8_t *)wide + 8 * i, &squared, sizeof squared);
  }
  poly_copy(r, a, wide);
  bits_add(a, 0, wide, r, r);
  scratch_release(mark);
}

/* Gathers the bits of a by a map, from a copy with one to a byte (Fast polynomial inversion,
 * section 4.2). */
static void permute(uint32_t r, vec *a, const uint16_t *map) {
  const size_t mark = scratch_mark();
  uint8_t *bits = scratch_take(r + SPARSE_UNPACK_SLACK), *bytes = (uint8_t *)a;
  sparse_unpack(r, bits, a);
  for (uint32_t i = 0; i < r / 8; i++, map += 8) {
    bytes[i] =
        (uint8_t)(bits[map[0]] | bits[map[1]] << 1 | bits[map[2]] << 2 | bits[map[3]] << 3 |
                  bits[map[4]] << 4 | bits[map[5]] << 5 | bits[map[6]] << 6 | bits[map[7]] << 7);
  }
  bytes[r / 8] = 0;
  for (uint32_t i = 0; i < r % 8; i++) bytes[r / 8] |= (uint8_t)(bits[map[i]] << i);
  scratch_release(mark);
}

/* Writes value i to its slot. With one slot, the last value stays. */
static void keep(uint32_t r, uint8_t *values, uint32_t kept, uint32_t i, const vec *value) {
  poly_encode(r, values + (kept > 1 ? i : 0) * poly_bytes(r), value);
}

void lab_run_chain(uint32_t r, uint32_t length, uint32_t threshold, uint32_t map_count,
                   uint32_t kept, uint8_t *values, uint32_t *counts, const uint8_t *a,
                   const uint32_t *links, const uint16_t *maps) {
  vec *made[LAB_MAX_LINKS + 1];
  made[0] = poly_decode(r, a);
  for (uint32_t i = 0; i < length; i++, links += LAB_LINK_FIELDS) {
    const uint32_t k = links[LAB_LINK_K];
    vec *value = made[i + 1] = poly_new(r);
    poly_copy(r, value, made[links[LAB_LINK_LEFT]]);
    if (k < threshold) {
      for (uint32_t j = 0; j < k; j++, counts[LAB_COUNT_SQUARINGS]++) square(r, value);
    } else {
      if (map_count > 0) {
        permute(r, value, maps);
        maps += r;
      } else {
        poly_square_times(r, value, value, k);
      }
      counts[LAB_COUNT_PERMUTATIONS]++;
    }
    if (links[LAB_LINK_RIGHT] != LAB_NO_VALUE) {
      poly_multiply(r, value, value, made[links[LAB_LINK_RIGHT]]);
      counts[LAB_COUNT_MULTIPLICATIONS]++;
    }
    keep(r, values, kept, i, value);
  }
}

uint32_t lab_invert_production(uint32_t r, uint32_t kept, uint8_t *values, uint32_t *steps,
                               uint32_t *counts, const uint8_t *a) {
  inverse_state state;
  inverse_begin(r, &state, poly_decode(r, a));
  uint32_t taken = 0;
  do {
    steps[LAB_PRODUCTION_OPERATION] = state.operation;
    steps[LAB_PRODUCTION_K] = state.squarings;
    steps[LAB_PRODUCTION_N] = state.n;
    steps += LAB_PRODUCTION_FIELDS;
    counts[LAB_COUNT_MULTIPLICATIONS] += state.products;
    counts[LAB_COUNT_PERMUTATIONS] += state.squarings > 0;
    keep(r, values, kept, taken++, state.value);
  } while (inverse_step(&state));
  return taken;
}
