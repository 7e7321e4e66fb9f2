/* Products of binary polynomials, with no reduction, by evaluation and interpolation (fft.h).
 *
 * The transform covers a multiple of 4096 coefficients. BIKE's products all overshoot such a
 * multiple by a few bits, so rather than pay for another block, those top coefficients come from a
 * schoolbook product of the factors' top coefficients, and interpolation is told what they are.
 *
 * Coefficients may be secret; lengths are public. A factor is an array from bits_new. */
#pragma once

#include "simd128/vec128.h"

enum { PRODUCT_MAX_BITS = 65535 };

/* A factor, ready to multiply by others that were transformed with the same length. */
typedef struct {
  vec *values; /* at the transform's points */
  vec *top;    /* its highest coefficients */
} spectrum;

/* Transforms a factor of `bits` coefficients, 1 to PRODUCT_MAX_BITS, into new scratch memory. */
spectrum product_transform(uint32_t bits, const vec *a);

/* a[0] * b[0] + ... + a[terms - 1] * b[terms - 1]: 2 * bits coefficients, in new scratch memory. */
vec *product_dot(uint32_t bits, const spectrum *a, const spectrum *b, uint32_t terms);
