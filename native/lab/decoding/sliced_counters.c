#include "lab/decoding/sliced_counters.h"

#include "base/scratch.h"
#include "simd128/bits.h"

enum {
  BATCH = 8, /* rotations that the counters take at a time */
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
    c.planes[b] = scratch_take(bits_vectors(r) * PLANES * sizeof(vec));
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

/* Adds a batch of rotations to the three low planes, and returns the carry into the fourth. */
INLINE vec carry_of_batch(vec *planes, const uint8_t *checks, const uint32_t *offsets) {
  vec fours[2];
  UNROLL for (uint32_t i = 0; i < 2; i++) {
    vec twos[2];
    UNROLL for (uint32_t k = 0; k < 2; k++, offsets += 2) {
      twos[k] = carry_of(&planes[0], vec_load(checks + offsets[0]), vec_load(checks + offsets[1]));
    }
    fours[i] = carry_of(&planes[1], twos[0], twos[1]);
  }
  return carry_of(&planes[2], fours[0], fours[1]);
}

/* The counters of 128 positions go through all d rotations at once. The high planes change once in
 * two batches and stay in memory, which leaves the registers to the low ones. */
static NOINLINE void count_block(vec *planes, uint32_t vectors, const uint8_t *checks,
                                 const uint32_t *offsets, uint32_t batches) {
  for (uint32_t v = 0; v < vectors; v++, checks += sizeof(vec), planes += PLANES) {
    vec low[3] = {vec_zero(), vec_zero(), vec_zero()};
    UNROLL for (uint32_t p = 3; p < PLANES; p++) planes[p] = vec_zero();
    const uint32_t *next = offsets;
    if (batches % 2) planes[3] = carry_of_batch(low, checks, next), next += BATCH;
    for (uint32_t pair = 0; pair < batches / 2; pair++, next += 2 * BATCH) {
      /* V8 does all loads up to a store first, and then spills them. This store keeps them to one
       * batch. It can go when `npm run bench:dfr` is as fast with a variable in its place. */
      planes[0] = carry_of_batch(low, checks, next);
      const vec eights = carry_of_batch(low, checks, next + BATCH);
      vec carry = carry_of(&planes[3], planes[0], eights);
      UNROLL for (uint32_t p = 4; p < PLANES; p++) carry = carry_of(&planes[p], carry, vec_zero());
    }
    UNROLL for (uint32_t p = 0; p < 3; p++) planes[p] = low[p];
  }
}

/* The same for one or two batches that sum to less than 16, so that only one of them can carry. */
static NOINLINE void count_short_block(vec *planes, uint32_t vectors, const uint8_t *checks,
                                       const uint32_t *offsets, uint32_t batches) {
  for (uint32_t v = 0; v < vectors; v++, checks += sizeof(vec), planes += PLANES) {
    vec low[3] = {vec_zero(), vec_zero(), vec_zero()};
    planes[3] = carry_of_batch(low, checks, offsets);
    if (batches > 1) vec_add_to(&planes[3], carry_of_batch(low, checks, offsets + BATCH));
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
