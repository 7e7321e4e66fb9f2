#include "core/sample.h"

#include "base/scratch.h"
#include "simd128/vec128.h"

static uint32_t draw_below(uint32_t n, sample_draw draw, keccak *stream) {
  uint64_t word = keccak_word(stream);
  if (draw == SAMPLE_SCALED) return (uint32_t)(word * n >> 32);

  const uint64_t quotient = (UINT64_C(1) << 32) / n;
  const uint32_t largest = (uint32_t)(quotient * n - 1);
  /* Public: a discarded word is independent of those that are kept. */
  while (ct_declassify(ct_less(largest, (uint32_t)word))) word = keccak_word(stream);
  /* word mod n by Barrett's method, whose estimate of word / n is at most one short. */
  return ct_wrap((uint32_t)(word - (word * quotient >> 32) * n), n);
}

NOINLINE void sample_positions(uint32_t *positions, uint32_t count, uint32_t n, sample_draw draw,
                               keccak *stream) {
  /* The list so far, in a copy whose other entries match no candidate. */
  const size_t mark = scratch_mark();
  const uint32_t vectors = (count + 7) / 8 * 2;
  vec *list = memset(scratch_take(vectors * sizeof(vec)), 0xff, vectors * sizeof(vec));
  for (uint32_t i = count; i-- > 0;) {
    const uint32_t candidate = i + draw_below(n - i, draw, stream);
    const vec wanted = vec_splat32(candidate);
    vec seen = vec_zero();
    for (const vec *v = list + i / 8 * 2; v < list + vectors; v += 2) {
      seen = vec_or(seen, vec_or(vec_equal32(v[0], wanted), vec_equal32(v[1], wanted)));
    }
    positions[i] = ct_choose(vec_is_zero(seen), candidate, i);
    memcpy((uint8_t *)list + sizeof *positions * i, &positions[i], sizeof *positions);
  }
  scratch_release(mark);
}
