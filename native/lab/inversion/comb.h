/* Products of short polynomials by table look-up, where a transform would not pay for itself.
 * Each four bits of one factor pick a multiple of the other. */
#pragma once

#include "simd128/vec128.h"

/* Past this length, the KEM's transform is faster. */
enum { COMB_MAX_BITS = 1023 };

/* The 16 multiples of a factor, with a zero vector before and after each. */
typedef const vec *comb_table;

/* Tabulates a factor of `bits` coefficients, an array from bits_new, in new scratch memory. */
comb_table comb_prepare(uint32_t bits, const vec *a);

/* a[0] * b[0] + a[1] * b[1]: 2 * bits coefficients, in new scratch memory. */
vec *comb_dot(uint32_t bits, const comb_table a[2], const vec *const b[2]);
