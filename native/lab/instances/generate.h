/* Seeded keys and errors. Lists are unsorted, and error positions from r on belong to e1. */
#pragma once

#include <stdbool.h>

#include "base/abi.h"

/** The word that an error is drawn near. */
typedef enum {
  LAB_NEAR_NOTHING,
  LAB_NEAR_CODEWORD,      /* a rotation of (h1, h0), whose syndrome is zero */
  LAB_NEAR_NEAR_CODEWORD, /* a rotation of (h0, 0), whose syndrome h0^2 has weight only d */
  LAB_NEAR_TWO,           /* the sum of two near-codewords, each from either block */
} lab_near;

/** How a key is drawn. The weak types are Vasseur's, and k is their LAB_FAMILY_WEAKNESS. */
typedef enum {
  LAB_KEY_RUN,      /* h0 holds k consecutive ones; with k = 0, any key */
  LAB_KEY_TYPE_I,   /* a block holds k positions in arithmetic progression */
  LAB_KEY_TYPE_II,  /* a distance within a block has multiplicity k: from 2d - r to d - 1 */
  LAB_KEY_TYPE_III, /* h0 and a rotation of h1 share k positions: from 2d - r to d */
  LAB_KEY_FIXED,    /* the one that the family lists */
} lab_key;

/** A family says how instances are drawn. These fields are followed by a fixed key's 2d positions.
 */
enum {
  LAB_FAMILY_KEY,      /* a lab_key */
  LAB_FAMILY_WEAKNESS, /* up to d */
  LAB_FAMILY_FILTER,   /* 0, or the T up to 255 at which keys must pass; for ordinary keys only */
  LAB_FAMILY_NEAR,     /* a lab_near */
  LAB_FAMILY_OVERLAP,
  LAB_FAMILY_NOISE, /* the weight, up to r, of what is added to the syndrome */
  LAB_FAMILY_FIELDS,
};

/**
 * Draws a key.
 *
 * @param r The block length.
 * @param d The weight of each half, up to r.
 * @param patience How many blocks to draw for the filter before giving up, or 0 for no limit.
 * @param seed Names the experiment.
 * @param trial Names the draw within it.
 * @param[out] h [public, 2 * d] The positions of h0, then those of h1.
 * @param[in] family [public, LAB_FAMILY_FIELDS + 2 * d] What kind of key.
 * @return Whether it found one.
 */
ABI_EXPORT bool lab_random_key(uint32_t r, uint32_t d, uint32_t patience, uint64_t seed,
                               uint64_t trial, uint32_t *h, const uint32_t *family);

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
 * @param[in] h [public, 2 * d] The positions of h0, then those of h1, each rising.
 */
ABI_EXPORT void lab_random_error(uint32_t r, uint32_t d, uint32_t t, lab_near near,
                                 uint32_t overlap, uint64_t seed, uint64_t trial, uint32_t *error,
                                 const uint32_t *h);

/**
 * Draws the positions of one polynomial.
 *
 * @param r Its length in bits, up to 2^17, which here need not be a block length.
 * @param weight Up to r.
 * @param seed Names the experiment.
 * @param trial Names the draw within it.
 * @param[out] positions [public, weight] Distinct, and below r.
 */
ABI_EXPORT void lab_random_positions(uint32_t r, uint32_t weight, uint64_t seed, uint64_t trial,
                                     uint32_t *positions);
