#include "simd128/permute.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* (a + b) mod r, without a branch that would often be mispredicted. */
INLINE uint32_t add_modulo(uint32_t a, uint32_t b, uint32_t r) {
  const uint32_t less = a + b - r;
  return less + (r & (uint32_t)((int32_t)less >> 31));
}

uint32_t permute_stride(uint32_t r, uint32_t k) {
  uint32_t power = 1;
  for (uint32_t base = (r + 1) / 2; k > 0; k /= 2, base = base * base % r) {
    if (k & 1) power = power * base % r;
  }
  return power;
}

/* Room for laps and an eighth more. A lap that starts with j = i begins at byte starts[i]. Each is
 * written in whole vectors, and what overshoots is the next one's start over again. */
static uint8_t *new_laps(uint32_t r, uint8_t *starts[8]) {
  uint8_t *laps = scratch_take(r + r / 8 + 2 * sizeof(vec));
  for (uint32_t lap = 0; lap < 8; lap++) starts[(0u - lap * r) % 8] = laps + (lap * r + 7) / 8;
  return laps;
}

static NOINLINE const uint8_t *repeat_in_laps(uint32_t r, const vec *a) {
  uint8_t *starts[8], *laps = new_laps(r, starts);
  const size_t mark = scratch_mark();
  const uint8_t *source = (const uint8_t *)bits_repeat(a, r, r + 2 * 128);
  for (uint32_t at = 0; 8 * at < r; at += sizeof(vec)) {
    const vec low = vec_load(source + at), high = vec_load(source + at + 1);
    UNROLL for (uint32_t i = 0; i < 8; i++) {
      vec_store(starts[i] + at, vec_or(vec_shr64(low, i), vec_shl64(high, 8 - i)));
    }
  }
  scratch_release(mark);
  memmove(laps + r, laps, r / 8 + 2 * sizeof(vec));
  return laps;
}

/* Laps whose byte z has bit i set if byte z + i * step of these laps has bit 0 set. */
static NOINLINE const uint8_t *transpose_rotations(uint32_t r, const uint8_t *laps, uint32_t step) {
  uint8_t *starts[8], *table = new_laps(r, starts);
  const uint8_t *rotations[8];
  for (uint32_t i = 0, z = 0; i < 8; i++, z = add_modulo(z, step, r)) rotations[i] = laps + z;
  for (uint32_t at = 0; 8 * at < r; at += sizeof(vec)) {
    vec tile[8];
    UNROLL for (uint32_t i = 0; i < 8; i++) tile[i] = vec_load(rotations[i] + at);
    UNROLL for (uint32_t bit = 0; bit < 3; bit++) {
      UNROLL for (uint32_t i = 0; i < 8; i++) {
        if (!(i >> bit & 1)) vec_exchange(&tile[i], &tile[i + (1u << bit)], bit);
      }
    }
    UNROLL for (uint32_t i = 0; i < 8; i++) vec_store(starts[i] + at, tile[i]);
  }
  return table;
}

/* out[i] = table[i * step mod r]. Four indices run side by side, as each takes cycles to advance.
 */
static NOINLINE void gather(uint32_t r, uint8_t *out, uint32_t count, const uint8_t *table,
                            uint32_t step) {
  uint32_t z[4] = {0};
  UNROLL for (uint32_t i = 1; i < 4; i++) z[i] = add_modulo(z[i - 1], step, r);
  step = add_modulo(z[3], step, r);
  for (const uint8_t *end = out + count; out < end; out += 4) {
    UNROLL for (uint32_t i = 0; i < 4; i++) {
      out[i] = table[z[i]];
      z[i] = add_modulo(z[i], step, r);
    }
  }
}

void permute_squarings(uint32_t r, vec *out, uint32_t bits, const vec *a, uint32_t k) {
  const size_t mark = scratch_mark();
  const uint32_t step = permute_stride(r, k + 3); /* g bits, in bytes of the laps */
  const uint8_t *table = transpose_rotations(r, repeat_in_laps(r, a), step);
  gather(r, (uint8_t *)out, (bits + 7) / 8, table, 8 * step % r);
  bits_trim(out, bits);
  scratch_release(mark);
}
