/* Parallel bit-flipping decoders (Drucker, Gueron and Kostic: QC-MDPC decoders with several shades
 * of gray).
 *
 * A decoder is a list of steps and a rule for their thresholds. One step is decoder_count, then
 * decoder_reach, decoder_flip and decoder_update. Everything but r, d and the kinds of step may be
 * secret. */
#pragma once

#include "core/params.h"
#include "core/poly.h"
#include "simd128/counters.h"

/* Arrays of two have one entry for each block. The caller may read or set any polynomial between
 * calls, provided that syndrome = s + error[0] h0 + error[1] h1 for the s being decoded. */
typedef struct {
  uint32_t r;
  vec *syndrome;
  vec *error[2];
  vec *flipped[2]; /* by the latest decoder_flip */
  vec *black[2];
  vec *gray[2];
  counters counters[2]; /* from the latest decoder_count */
  multiplier h[2];
} decoder_state;

/* A state in new scratch memory, with every polynomial zero: the caller then sets the syndrome.
 * h0 and h1 each list d distinct positions below r, in any order, and d <= COUNTERS_MAX. */
void decoder_begin(uint32_t r, uint32_t d, decoder_state *state, const uint32_t *h0,
                   const uint32_t *h1);

/* The polynomials alone, for a caller that counts and updates in its own way. */
void decoder_begin_polynomials(uint32_t r, decoder_state *state);

/* Counts the unsatisfied checks of all 2r positions. */
void decoder_count(decoder_state *state);

/* Sets `out` to the positions whose counter reaches a threshold below 2^31, which may exceed d. */
void decoder_reach(const decoder_state *state, vec *const out[2], uint32_t threshold);

/* Flips the estimate. `flipped` must hold the positions that reach the step's threshold, and for
 * DECODER_MARK `gray` must hold those that reach the threshold less the gap. */
void decoder_flip(const decoder_state *state, decoder_step_kind kind);

/* Brings the syndrome up to date with the latest flips. */
void decoder_update(decoder_state *state);

/* The least counter that reaches (d + 1) / 2. */
uint32_t decoder_majority(uint32_t d);

/* BIKE-Flip's threshold in a step counted from 0: the line, but at least delta above a floor that
 * slides, in thirds, from the line's first value down to (d + 1) / 2. */
uint32_t decoder_eased_threshold(threshold_line line, uint32_t d, uint32_t delta, uint32_t step,
                                 uint32_t weight, uint32_t first_weight);

/* The threshold of step 0 to PARAMS_STEPS - 1 of the KEM's decoder (BGF in v5.1, BIKE-Flip in
 * v5.2), for the syndrome's weight now and at the start. */
uint32_t decoder_threshold(const params *p, uint32_t step, uint32_t weight, uint32_t first_weight);

/* Runs the KEM's decoder, leaving its estimate in state->error. The syndrome is left one step
 * behind, since the KEM never reads the last. */
void decoder_run(const params *p, decoder_state *state);
