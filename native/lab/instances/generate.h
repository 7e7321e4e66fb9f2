/* Seeded keys and errors. Lists are unsorted, and error positions from r on belong to e1. */
#pragma once

#include "base/abi.h"

/** The word that an error is drawn near. */
typedef enum {
  LAB_NEAR_NOTHING,
  LAB_NEAR_CODEWORD,      /* a rotation of (h1, h0), whose syndrome is zero */
  LAB_NEAR_NEAR_CODEWORD, /* a rotation of (h0, 0), whose syndrome h0^2 has weight only d */
} lab_near;

/**
 * Draws a key.
 *
 * @param r The block length.
 * @param d The weight of each half, up to r.
 * @param run Up to d: h0 holds this many consecutive ones, which makes a weak key.
 * @param seed Names the experiment.
 * @param trial Names the draw within it.
 * @param[out] h [public, 2 * d] The positions of h0, then those of h1.
 */
ABI_EXPORT void lab_random_key(uint32_t r, uint32_t d, uint32_t run, uint64_t seed, uint64_t trial,
                               uint32_t *h);

/**
 * Draws an error.
 *
 * @param r The block length.
 * @param d The weight of each half of the key; 0 will do with LAB_NEAR_NOTHING.
 * @param t The error's weight. The positions outside the word must number t - overlap or more.
 * @param near Which word to draw near.
 * @param overlap Exactly how many positions to share with it: at most t and the word's weight.
 * @param seed Names the experiment.
 * @param trial Names the draw within it.
 * @param[out] error [public, t] Distinct positions below 2r.
 * @param[in] h [public, 2 * d] The positions of h0, then those of h1.
 */
ABI_EXPORT void lab_random_error(uint32_t r, uint32_t d, uint32_t t, lab_near near,
                                 uint32_t overlap, uint64_t seed, uint64_t trial, uint32_t *error,
                                 const uint32_t *h);

/**
 * Draws the positions of one polynomial.
 *
 * @param r The block length.
 * @param weight Up to r.
 * @param seed Names the experiment.
 * @param trial Names the draw within it.
 * @param[out] positions [public, weight] Distinct, and below r.
 */
ABI_EXPORT void lab_random_positions(uint32_t r, uint32_t weight, uint64_t seed, uint64_t trial,
                                     uint32_t *positions);
