/* The highest counter, without counting all 2r at every step.
 *
 * Each position has a ceiling, which its counter cannot exceed. A search counts only the positions
 * whose ceiling is near the top, and lowers their ceilings to what it finds. */
#pragma once

#include "lab/decoding/byte_counters.h"

typedef struct {
  uint8_t *ceilings; /* 2r */
  vec *syndrome;     /* the one that they hold for */
  uint32_t counter;  /* the highest, at the latest search */
  vec *leaders[2];   /* from that search: at least the positions within its margin of the highest */
} highest;

/* In new scratch memory. */
highest highest_new(uint32_t r);

/* Goes back to the zero syndrome, whose counters are zero under any key. */
void highest_reset(highest *top, uint32_t r);

/* Sets `counter` and `leaders` for the syndrome that `bytes` saw last. */
void highest_search(highest *top, const byte_counters *bytes, const vec *syndrome, uint32_t margin);
