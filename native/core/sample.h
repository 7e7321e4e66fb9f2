/* The fixed-weight sampler, which takes the same time whatever it draws (Sendrier's variant of
 * Fisher and Yates's shuffle). */
#pragma once

#include "core/keccak.h"

typedef enum {
  SAMPLE_SCALED,   /* one word for each position */
  SAMPLE_UNBIASED, /* v5.2's keys: a word is now and then discarded */
} sample_draw;

/* Reads a SHAKE256 stream and lists `count` distinct positions below n, unsorted. n < 2^31. */
void sample_positions(uint32_t *positions, uint32_t count, uint32_t n, sample_draw draw,
                      keccak *stream);
