/* The parameter sets: three levels of two versions of the specification. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/sample.h"

/* A threshold that grows with the syndrome's weight S: (slope S + intercept) / 2^32. */
typedef struct {
  uint64_t slope, intercept;
} threshold_line;

enum { PARAMS_STEPS = 7 };

/* What one step of a decoder flips. */
typedef enum {
  DECODER_FLIP,  /* every position whose counter reaches the threshold */
  DECODER_MARK,  /* the same, and it marks those black, and those within the gap below it gray */
  DECODER_BLACK, /* only black positions */
  DECODER_GRAY,  /* only gray positions */
} decoder_step_kind;

/* What differs between the versions of the specification, at every level. */
typedef struct {
  sample_draw key_draw;
  uint32_t bound_bytes; /* how much of the public key's start H reads after the message */
  bool eased;           /* BIKE-Flip's rule for thresholds, in place of BGF's */
  decoder_step_kind steps[PARAMS_STEPS];
} version_rules;

typedef struct {
  uint32_t r; /* block length in bits */
  uint32_t d; /* weight of each of h0 and h1 */
  uint32_t t; /* total weight of (e0, e1) */
  const version_rules *version;
  threshold_line line;
  uint32_t delta; /* BGF's gray gap, or BIKE-Flip's margin */
} params;

/* NULL unless the level is 1, 3 or 5. */
const params *params_find(uint32_t level, bool v5_2);
