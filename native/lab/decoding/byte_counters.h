/* Counters of a few positions at a time, a byte each, in variable time.
 *
 * The syndrome is kept with a bit to a byte, and twice over so that no index wraps. Position j's
 * counter is then the sum of d bytes, and its neighbours' come from the same loads. Positions run
 * from 0 to 2r - 1 here. */
#pragma once

#include "core/poly.h"

/* The counters that byte_counters_span gives. */
enum { BYTE_COUNTERS_SPAN = 64 };

typedef struct {
  uint32_t r, d;
  const uint32_t *h; /* h0 and then h1; it may change between calls */
  uint8_t *checks;
} byte_counters;

/* In new scratch memory. d is at most 255. */
byte_counters byte_counters_new(uint32_t r, uint32_t d, const uint32_t *h);

/* Takes in the syndrome that the calls below count on. */
void byte_counters_see(const byte_counters *c, const vec *syndrome);

/* Toggles the checks of a position, both here and in the syndrome. */
void byte_counters_flip(const byte_counters *c, vec *syndrome, uint32_t position);

/* How many of a position's first `count` checks are unsatisfied. */
uint32_t byte_counters_part(const byte_counters *c, uint32_t position, uint32_t count);

static inline uint32_t byte_counters_one(const byte_counters *c, uint32_t position) {
  return byte_counters_part(c, position, c->d);
}

/* The counters from position j of a block on. Those past the block's end are meaningless. */
void byte_counters_span(const byte_counters *c, uint8_t *counters, uint32_t block, uint32_t j);

/* Brings all 2r counters of an earlier syndrome up to the one that was seen last, `now`. Each half
 * of h must rise. */
void byte_counters_follow(const byte_counters *c, uint8_t *counters, const vec *before,
                          const vec *now);

/* The first index from `from` on whose byte reaches the threshold, or `end` if none below it does.
 * It may read 15 bytes past the end. */
uint32_t byte_counters_find(const uint8_t *counters, uint32_t from, uint32_t end,
                            uint32_t threshold);
