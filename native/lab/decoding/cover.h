/* Finds the high counters, without counting all 2r at every step.
 *
 * A cover is the syndrome together with every check of the positions that are likely to flip next.
 * For as long as the syndrome stays inside it, no counter can exceed its count on the cover. So the
 * next steps need to count only the suspects: the positions whose count there reached a floor.
 *
 * One cover serves either cover_highest and cover_reach, or cover_suspects. In all of them,
 * `bytes` must have seen the syndrome last. */
#pragma once

#include "lab/decoding/byte_counters.h"
#include "lab/decoding/sliced_counters.h"

typedef struct {
  vec *checks;
  sliced_counters counts;
  uint32_t floor;
  vec *set[2];                   /* the suspects */
  uint32_t suspects, *positions; /* how many there are, and their list */
  uint32_t *counters;            /* of each, on the syndrome */
  uint32_t highest;
} cover;

/* In new scratch memory. */
cover cover_new(uint32_t r, uint32_t d);

/* Prepares for a decoding under this key. */
void cover_start(cover *c, const uint32_t *h);

/* The highest counter of a syndrome other than zero. */
uint32_t cover_highest(cover *c, const byte_counters *bytes, const vec *syndrome);

/* After cover_highest, sets `out` to the positions whose counter reaches a threshold. Returns
 * false, with nothing written, if that is too far below the highest. */
bool cover_reach(const cover *c, vec *const out[2], uint32_t threshold);

/* A set that holds every position whose counter reaches the threshold. It is small if the syndrome
 * is light. */
vec *const *cover_suspects(cover *c, const byte_counters *bytes, const vec *syndrome,
                           uint32_t threshold);
