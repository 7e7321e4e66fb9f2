/* All 2r counters at once, in variable time: the sum of d rotations of the syndrome, bit-sliced as
 * in simd128/counters.h, but with each rotation read straight from shifted copies. */
#pragma once

#include <stdbool.h>

#include "lab/ring/shifted.h"

/* Arrays of two have one entry for each block. */
typedef struct {
  uint32_t r, d;
  shifted checks;       /* the syndrome */
  uint32_t *offsets[2]; /* into it, for each position of h0 and h1, and padded with its zeros' */
  vec *planes[2];       /* for every 128 positions, a vector for each bit of their counters */
} sliced_counters;

/* In new scratch memory, which serves any number of keys. d is at most 255. */
sliced_counters sliced_counters_new(uint32_t r, uint32_t d);

/* h lists h0 and then h1. */
void sliced_counters_set_key(const sliced_counters *c, const uint32_t *h);

/* As decoder_count and decoder_reach. */
void sliced_counters_count(const sliced_counters *c, const vec *syndrome);
void sliced_counters_reach(const sliced_counters *c, vec *const out[2], uint32_t threshold);
