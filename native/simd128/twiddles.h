/* The layout of the FFT's data, and the public constants that go with it.
 *
 * Once the top four bits of the index have gone into field elements, its other bits are an address:
 * bits 0 to 6 name a lane, and the rest an element of an array of gf65536. The two halves of an
 * element at first hold the two branches of depth 3, the only true split so far. They must come to
 * hold bit k - 8, that of the free layer, so the two trade places at once.
 *
 * Butterflies always pair whole elements. So each lane bit, when its turn comes, is exchanged with
 * the last element bit that had a layer. For k = 13, the branch of each depth ends up here:
 *
 *   depth           3    5    6    7    8     9    10   11   12
 *   splits bit      10   8    7    6    5     4    3    2    1
 *   address bit     5    8    6    4    half  3    2    1    0
 *
 * and address bit 7 is left with index bit 0, the two coefficients of a last residue. */
#pragma once

#include "simd128/fft.h"
#include "simd128/field.h"

enum {
  LANE_ADDRESS_BITS = 7,
  FIRST_DEPTH = 5, /* the first layer with a table */
  FREE_DEPTH = 8,  /* before it the data is in GF(256), and after it in GF(2^16) */
};

/* How many pairs of elements a transform of 2^k bits has. */
static inline uint32_t fft_pairs(uint32_t k) {
  CHECKER_REQUIRE(k >= FFT_MIN_LOG && k <= FFT_MAX_LOG);
  return 1u << (k - FFT_MIN_LOG);
}

/* The address bit that tells the two elements of a pair apart at this depth. */
static inline uint32_t fft_pair_bit(uint32_t k, uint32_t depth) {
  CHECKER_REQUIRE(k >= FFT_MIN_LOG && k <= FFT_MAX_LOG && depth <= k);
  if (k - depth >= LANE_ADDRESS_BITS) return k - depth;
  /* Bit 7, unless that was the free layer's, which had no butterflies. */
  return LANE_ADDRESS_BITS + (k - FREE_DEPTH == LANE_ADDRESS_BITS);
}

/* How many elements apart they are. */
static inline uint32_t fft_distance(uint32_t k, uint32_t depth) {
  return 1u << (fft_pair_bit(k, depth) - LANE_ADDRESS_BITS);
}

/* The lower element of a pair. */
static inline uint32_t fft_lower(uint32_t pair, uint32_t distance) {
  return pair + (pair & (0u - distance));
}

/* For one pair: the last modulus x^2 + x + constant, and the c of its field. */
typedef struct {
  gf65536_multiplier constant;
  gf256_multiplier c;
} fft_leaf;

/* Each array goes layer by layer, and within a layer pair by pair. */
typedef struct {
  gf256_multiplier *narrow; /* before FREE_DEPTH */
  gf65536_multiplier *wide; /* after it */
  fft_leaf *leaves;
} twiddles;

/* The constants for a transform of 2^k bits, worked out on first use. */
const twiddles *twiddles_for(uint32_t k);
