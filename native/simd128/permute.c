#include "simd128/permute.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* 2^-k mod r, for r below 2^16. */
static uint32_t inverse_power_of_two(uint32_t r, uint32_t k) {
  uint32_t power = 1;
  for (uint32_t base = (r + 1) / 2; k > 0; k /= 2, base = base * base % r) {
    if (k & 1) power = power * base % r;
  }
  return power;
}

/* Entries 0 to 2r - 1: with two laps, the sum of two indices needs no reduction. */
static const uint8_t *spread(uint32_t r, const vec *a) {
  uint8_t *entries = scratch_take(2 * r + sizeof(vec));
  uint8_t *next = entries;
  for (uint32_t lap = 0, bit = 0; lap < 8; lap++) {
    const uint32_t count = (r + 7 - bit) / 8;
    for (uint32_t i = 0; 16 * i < count; i++) {
      vec_store(next + 16 * i, vec_and(vec_shr64(a[i], bit), vec_splat8(1)));
    }
    next += count;
    bit += 8 * count - r;
  }
  memcpy(next, entries, r);
  return entries;
}

NOINLINE void permute_squarings(uint32_t r, vec *out, uint32_t bits, const vec *a, uint32_t k) {
  const size_t mark = scratch_mark();
  const uint8_t *entries = spread(r, a);
  const uint32_t step = inverse_power_of_two(r, k + 3), byte_step = 8 * step % r;
  const uint8_t *columns[8];
  UNROLL for (uint32_t bit = 0; bit < 8; bit++) columns[bit] = entries + bit * step % r;

  uint8_t *byte = (uint8_t *)out;
  for (uint32_t z = 0; byte < (uint8_t *)out + (bits + 7) / 8; byte++) {
    uint32_t gathered = 0;
    UNROLL for (uint32_t bit = 8; bit-- > 0;) gathered = 2 * gathered + columns[bit][z];
    *byte = (uint8_t)gathered;
    z += byte_step - r;
    z += r & (uint32_t)((int32_t)z >> 31);
  }
  bits_trim(out, bits);
  scratch_release(mark);
}
