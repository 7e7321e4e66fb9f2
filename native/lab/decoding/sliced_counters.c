#include "lab/decoding/sliced_counters.h"

#include "base/scratch.h"
#include "simd128/bits.h"

enum {
  BATCH = 8, /* rotations that the counters take at a time */
  MAX_BATCHES = 256 / BATCH,
  STRIP = 4, /* vectors that go through a batch together */
  PLANES = 8,
  /* The toy codes of error-floor studies, whose d is 15, need only half the planes. */
  FEW_PLANES = 4,
};

static uint32_t batches_of(uint32_t d) { return (d + BATCH - 1) / BATCH; }

static bool has_few_planes(const sliced_counters *c) { return c->d < 1 << FEW_PLANES; }

sliced_counters sliced_counters_new(uint32_t r, uint32_t d) {
  sliced_counters c = {.r = r, .d = d, .checks = shifted_new(r, 1)};
  const uint32_t padded = BATCH * batches_of(d);
  for (uint32_t b = 0; b < 2; b++) {
    c.planes[b] = scratch_take((bits_vectors(r) + STRIP) * PLANES * sizeof(vec));
    c.offsets[b] = scratch_take(padded * sizeof(uint32_t));
    for (uint32_t i = d; i < padded; i++) c.offsets[b][i] = shifted_offset(&c.checks, 1, 0);
  }
  return c;
}

void sliced_counters_set_key(const sliced_counters *c, const uint32_t *h) {
  const sliced_counters own = *c;
  for (uint32_t i = 0; i < own.d; i++) {
    own.offsets[0][i] = shifted_offset(&own.checks, 0, h[i]);
    own.offsets[1][i] = shifted_offset(&own.checks, 0, h[own.d + i]);
  }
}

/* A carry-save adder: *low keeps the low bit of *low + a + b, and the high bit is returned. */
INLINE vec carry_of(vec *low, vec a, vec b) {
  const vec partial = vec_xor(*low, a), high = vec_or(vec_and(*low, a), vec_and(partial, b));
  *low = vec_xor(partial, b);
  return high;
}

INLINE void locate_batch(const uint8_t **rotations, const uint8_t *checks,
                         const uint32_t *offsets) {
  UNROLL for (uint32_t i = 0; i < BATCH; i++) rotations[i] = checks + offsets[i];
}

/* Adds vector v of a batch of rotations to the three low planes, and returns the carry. */
INLINE vec carry_of_batch(vec *planes, const uint8_t *const *rotations, uint32_t v) {
  vec fours[2];
  UNROLL for (uint32_t i = 0; i < 2; i++) {
    vec twos[2];
    UNROLL for (uint32_t k = 0; k < 2; k++, rotations += 2) {
      const vec a = vec_load(rotations[0] + v * sizeof(vec));
      twos[k] = carry_of(&planes[0], a, vec_load(rotations[1] + v * sizeof(vec)));
    }
    fours[i] = carry_of(&planes[1], twos[0], twos[1]);
  }
  return carry_of(&planes[2], fours[0], fours[1]);
}

/* Sums `count` carries into the fourth plane and up, for each vector of a strip. Each round adds up
 * one plane, and leaves half as many carries for the next. */
INLINE void add_carries(vec *planes, vec (*carries)[STRIP], uint32_t count) {
  for (uint32_t p = 3; p < PLANES; p++, count /= 2) {
    vec sums[STRIP];
    UNROLL for (uint32_t k = 0; k < STRIP; k++) sums[k] = vec_zero();
    if (count % 2) {
      UNROLL for (uint32_t k = 0; k < STRIP; k++) sums[k] = carries[count - 1][k];
    }
    for (uint32_t i = 0; i < count / 2; i++) {
      UNROLL for (uint32_t k = 0; k < STRIP; k++) {
        carries[i][k] = carry_of(&sums[k], carries[2 * i][k], carries[2 * i + 1][k]);
      }
    }
    UNROLL for (uint32_t k = 0; k < STRIP; k++) planes[k * PLANES + p] = sums[k];
  }
}

/* A strip of vectors goes through all d rotations at once, and shares the addresses of each batch.
 */
static NOINLINE void count_block(vec *planes, uint32_t vectors, const uint8_t *checks,
                                 const uint32_t *offsets, uint32_t batches) {
  vec carries[MAX_BATCHES][STRIP];
  for (uint32_t v = 0; v < vectors; v += STRIP, planes += STRIP * PLANES) {
    UNROLL for (uint32_t k = 0; k < STRIP; k++) {
      UNROLL for (uint32_t p = 0; p < 3; p++) planes[k * PLANES + p] = vec_zero();
    }
    for (uint32_t batch = 0; batch < batches; batch++) {
      const uint8_t *rotations[BATCH];
      locate_batch(rotations, checks + v * sizeof(vec), offsets + batch * BATCH);
      UNROLL for (uint32_t k = 0; k < STRIP; k++) {
        vec *sums = planes + k * PLANES, low[3] = {sums[0], sums[1], sums[2]};
        carries[batch][k] = carry_of_batch(low, rotations, k);
        UNROLL for (uint32_t p = 0; p < 3; p++) sums[p] = low[p];
      }
    }
    add_carries(planes, carries, batches);
  }
}

/* The same for one or two batches that sum to less than 16, so that only one of them can carry. */
static NOINLINE void count_short_block(vec *planes, uint32_t vectors, const uint8_t *checks,
                                       const uint32_t *offsets, uint32_t batches) {
  for (uint32_t v = 0; v < vectors; v++, checks += sizeof(vec), planes += PLANES) {
    vec low[3] = {vec_zero(), vec_zero(), vec_zero()};
    const uint8_t *rotations[BATCH];
    locate_batch(rotations, checks, offsets);
    planes[3] = carry_of_batch(low, rotations, 0);
    if (batches > 1) {
      locate_batch(rotations, checks, offsets + BATCH);
      vec_add_to(&planes[3], carry_of_batch(low, rotations, 0));
    }
    UNROLL for (uint32_t p = 0; p < 3; p++) planes[p] = low[p];
  }
}

void sliced_counters_count(const sliced_counters *c, const vec *syndrome) {
  const uint32_t vectors = bits_vectors(c->r), batches = batches_of(c->d);
  shifted_set(&c->checks, 0, syndrome);
  for (uint32_t b = 0; b < 2; b++) {
    if (has_few_planes(c))
      count_short_block(c->planes[b], vectors, c->checks.bytes, c->offsets[b], batches);
    else
      count_block(c->planes[b], vectors, c->checks.bytes, c->offsets[b], batches);
  }
}

INLINE void reach(const sliced_counters *c, vec *const out[2], uint32_t threshold, uint32_t used) {
  const uint32_t r = c->r, vectors = bits_vectors(r);
  const vec possible = vec_splat32(threshold <= c->d ? UINT32_MAX : 0);
  vec clear[PLANES]; /* ones where the threshold's bit is zero */
  UNROLL for (uint32_t p = 0; p < used; p++) clear[p] = vec_splat32((threshold >> p & 1) - 1);
  for (uint32_t b = 0; b < 2; b++) {
    const vec *planes = c->planes[b];
    vec *block = out[b];
    for (uint32_t v = 0; v < vectors; v++, planes += PLANES) {
      /* From the low bit up: whether the counter's bits so far reach the threshold's. */
      vec reached = vec_or(planes[0], clear[0]);
      UNROLL for (uint32_t p = 1; p < used; p++) {
        const vec either = vec_and(vec_or(reached, planes[p]), clear[p]);
        reached = vec_or(vec_and(reached, planes[p]), either);
      }
      block[v] = vec_and(reached, possible);
    }
    bits_trim(block, r);
  }
}

NOINLINE void sliced_counters_reach(const sliced_counters *c, vec *const out[2],
                                    uint32_t threshold) {
  if (has_few_planes(c))
    reach(c, out, threshold, FEW_PLANES);
  else
    reach(c, out, threshold, PLANES);
}
