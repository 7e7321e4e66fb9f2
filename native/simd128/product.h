/* Products of binary polynomials, with no reduction, by evaluation and interpolation (fft.h).
 *
 * One FFT gives a product modulo s_k + 1, of degree 2^k. These moduli are coprime, so for a size
 * that is any multiple of 4096 we run one FFT for each bit 2^k of the size, and the residues fix
 * that many coefficients. In the basis of basis.h, taking residues and joining them again are only
 * additions.
 *
 * BIKE's products all overshoot such a multiple by a few bits. Rather than pay for another block,
 * those top coefficients come from a schoolbook product of the factors' top coefficients, and the
 * joining of residues is told what they are.
 *
 * Coefficients may be secret; lengths are public. A factor is an array from bits_new. */
#pragma once

#include "simd128/fft.h"

enum { PRODUCT_MAX_BITS = 65535, PRODUCT_MAX_TERMS = 2 };

/* A factor, ready to multiply by others that were transformed with the same length. */
typedef struct {
  vec *values; /* at the transform's points */
  vec *top;    /* its highest coefficients */
} spectrum;

/* The same with part of every product's work done. One factor of each product takes this form,
 * which is dearer to make and over three times as large: so choose the one that is used again. */
typedef struct {
  fft_multiplier *values;
  vec *top;
} multiplier;

/* Transforms a factor of `bits` coefficients, 1 to PRODUCT_MAX_BITS, into new scratch memory. */
spectrum product_transform(uint32_t bits, const vec *a);

/* Likewise. */
multiplier product_prepare(uint32_t bits, const vec *b);

/* a[0] * b[0] + ... + a[terms - 1] * b[terms - 1]: 2 * bits coefficients, in new scratch memory. */
vec *product_dot(uint32_t bits, const spectrum *a, const multiplier *b, uint32_t terms);
