/* Where the FFT (fft.h) keeps its data, and its public constants, the twiddles.
 * docs/internals/kernels/fft.md has pictures.
 *
 * The data is an array of gf65536, each of which holds 128 field elements, one in each lane. So a
 * field element has an "address": the low 7 bits name its lane, and the rest its place in the
 * array. At first, the address is the low k - 4 bits of the index of a coefficient. The top four
 * bits of the index have already been used, by depths 1 to 4.
 *
 * The layer at depth q pairs the elements whose indices differ in bit k - q. Afterwards that bit no
 * longer counts coefficients. It tells which of the two smaller moduli an element belongs to, and
 * we call it the "branch" of depth q. The branches taken so far decide an element's next twiddle.
 *
 * A butterfly works on two whole gf65536, so the bit that it pairs must be bit 7 or higher. Two
 * kinds of exchange see to that, and to the free layer:
 *
 * 1. When the bit to pair is a lane bit, it first trades places with address bit fft_pair_bit.
 *    That one holds the latest branch, which is finished with and can as well be in a lane.
 *
 * 2. Up to depth 7 the elements are in GF(256), so a gf65536 holds two in each lane: those of the
 *    two branches of depth 3. From depth 8 on, its halves must be the lo and hi of that free
 *    layer, which differ in bit k - 8. So the branch of depth 3 trades places with that bit,
 *    before depth 5.
 *
 * For k = 13, this is where each branch ends up:
 *
 *   depth                   3    5    6    7    9   10   11   12
 *   pairs index bit        10    8    7    6    4    3    2    1
 *   ends in address bit     5    8    6    4    3    2    1    0
 *
 * Address bit 7 ends up with index bit 0, which tells a0 from a1. */
#pragma once

#include "simd128/fft.h"
#include "simd128/field.h"

enum {
  LANE_ADDRESS_BITS = 7,
  FIRST_DEPTH = 5, /* the first layer with a table */
  FREE_DEPTH = 8,  /* before it the data is in GF(256), and after it in GF(2^16) */
};

/* How many pairs of gf65536 a transform of 2^k bits has. */
static inline uint32_t fft_pairs(uint32_t k) {
  CHECKER_REQUIRE(k >= FFT_MIN_LOG && k <= FFT_MAX_LOG);
  return 1u << (k - FFT_MIN_LOG);
}

/* The address bit that tells the two gf65536 of a pair apart at this depth. */
static inline uint32_t fft_pair_bit(uint32_t k, uint32_t depth) {
  CHECKER_REQUIRE(k >= FFT_MIN_LOG && k <= FFT_MAX_LOG && depth <= k);
  if (k - depth >= LANE_ADDRESS_BITS) return k - depth;
  /* Bit 7, unless that was the free layer's, which had no butterflies. */
  return LANE_ADDRESS_BITS + (k - FREE_DEPTH == LANE_ADDRESS_BITS);
}

/* How far apart they are in the array. */
static inline uint32_t fft_distance(uint32_t k, uint32_t depth) {
  return 1u << (fft_pair_bit(k, depth) - LANE_ADDRESS_BITS);
}

/* The place of the lower one of a pair. */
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
