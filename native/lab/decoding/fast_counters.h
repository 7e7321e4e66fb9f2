/* The variable-time twin of the KEM's counters and syndrome update, for simulations.
 *
 * Where positions may steer addresses, a rotation costs nothing: keep a polynomial twice over, in
 * eight copies shifted by 0 to 7 bits, and every rotation of it starts at some byte of some copy.
 */
#pragma once

#include "core/decoder.h"

/* Arrays of two have one entry for each block. */
typedef struct {
  uint32_t r, d;
  const uint32_t *h;    /* h0 and then h1 */
  uint32_t vectors;     /* in a polynomial */
  uint32_t copy_bytes;  /* from one shifted copy to the next */
  uint8_t *key[2];      /* the copies of h0 and of h1 */
  uint8_t *checks;      /* those of the syndrome, and then a copy's length of zeros */
  uint32_t *offsets[2]; /* into `checks`, for each position of h0 and h1; padded with the zeros' */
  vec *planes[2];       /* bit-sliced counters: COUNTERS_PLANES vectors for every 128 positions */
  uint8_t *unpacked;    /* the syndrome twice over, a bit to a byte */
  uint32_t *list;       /* room for a list of positions */
} tally;

/* In new scratch memory, which serves any number of keys. d is at most COUNTERS_MAX. */
void tally_begin(tally *t, uint32_t r, uint32_t d);

/* h lists h0 and then h1. It must stay while the key is in use, and each half is sorted in place.
 */
void tally_set_key(tally *t, uint32_t *h);

/* Adds error[0] h0 + error[1] h1 to the syndrome. */
void tally_add_syndrome(const tally *t, vec *syndrome, vec *const error[2]);

/* As decoder_count, counters_reach and counters_get. */
void tally_count(const tally *t, const vec *syndrome);
void tally_reach(const tally *t, uint32_t block, vec *out, uint32_t threshold);
uint32_t tally_get(const tally *t, uint32_t block, uint32_t j);

/* As decoder_flip and then decoder_update, on the state's polynomials alone. Black and gray steps
 * count their few positions themselves, and need no tally_count before. */
void tally_step(const tally *t, decoder_state *state, decoder_step_kind kind, uint32_t threshold,
                uint32_t gap);
