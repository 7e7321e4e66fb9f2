/* The layout of the FFT's data, and the public constants that go with it.
 *
 * Once the top four bits of the index have gone into field elements, its other bits are an address:
 * bits 0 to 6 name a lane, and the rest an element of an array of gf65536. The bit of depth 8,
 * which will choose the half of an element, trades places at once with the one split made so far. A
 * layer on a lane bit first exchanges it with address bit 7, so that butterflies pair whole
 * elements. */
#pragma once

#include "simd128/field.h"

enum {
  LANE_ADDRESS_BITS = 7,
  FIRST_DEPTH = 5, /* the first layer with a table */
  FREE_DEPTH = 8,  /* before it the data is in GF(256), and after it in GF(2^16) */
};

/* How many pairs of elements a transform of 2^k bits has. */
static inline uint32_t fft_pairs(uint32_t k) { return 1u << (k - 12); }

/* How far apart the two elements of a butterfly are, in the layer on this bit of the index. */
static inline uint32_t fft_distance(uint32_t bit) {
  return bit > LANE_ADDRESS_BITS ? 1u << (bit - LANE_ADDRESS_BITS) : 1;
}

/* The lower element of a pair. */
static inline uint32_t fft_lower(uint32_t pair, uint32_t distance) {
  return pair + (pair & (0u - distance));
}

/* For one pair: the last modulus x^2 + x + constant, and the c of its field. */
typedef struct {
  gf65536_factor constant;
  gf256 c;
} fft_leaf;

/* Each array goes layer by layer, and within a layer pair by pair. */
typedef struct {
  gf256 *narrow;        /* before FREE_DEPTH */
  gf65536_factor *wide; /* after it */
  fft_leaf *leaves;
} twiddles;

/* The constants for a transform of 2^k bits, worked out on first use. */
const twiddles *twiddles_for(uint32_t k);
