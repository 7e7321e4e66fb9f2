/* Counters of unsatisfied checks: the sum, as integers, of d secret rotations of the syndrome.
 *
 * The rotations come from a walk (walk.h) and are added bit-sliced: plane i holds bit i of every
 * counter, so each logical operation serves a whole row of counters. */
#pragma once

#include "simd128/vec128.h"
#include "simd128/walk.h"

enum { COUNTERS_PLANES = 8, COUNTERS_MAX = 255 };

typedef struct {
  walk walk;
  vec *low, *high; /* for each row of the walk, its low planes and its high ones */
} counters;

/* Prepares, in new scratch memory, to count over d distinct secret positions below r. */
void counters_begin(uint32_t r, counters *c, const uint32_t *positions, uint32_t d);

/* Sets counter j to the number of positions k at which bit (j + k) mod r of the syndrome is one. */
void counters_count(counters *c, const vec *syndrome);

/* Sets bit j of the polynomial `out` to whether counter j reaches a secret threshold below 2^31. */
void counters_reach(const counters *c, vec *out, uint32_t threshold);
