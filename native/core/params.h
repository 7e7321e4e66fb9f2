/* The parameter sets: three levels of two versions of the specification. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A threshold that grows with the syndrome's weight S: (slope S + intercept) / 2^32. */
typedef struct {
  uint64_t slope, intercept;
} threshold_line;

typedef struct {
  uint32_t r; /* block length in bits */
  uint32_t d; /* weight of each of h0 and h1 */
  uint32_t t; /* total weight of (e0, e1) */
  bool v5_2;  /* unbiased key sampler, H bound to the public key, BIKE-Flip in place of BGF */
  threshold_line line;
  uint32_t delta; /* BGF's gray gap, or BIKE-Flip's margin */
} params;

/* NULL unless the level is 1, 3 or 5. */
const params *params_find(uint32_t level, bool v5_2);
