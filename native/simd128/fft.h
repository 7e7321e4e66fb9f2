/* The Frobenius additive FFT. It turns a binary polynomial of 2^k bits into 2^k bits of "values",
 * and multiplying values one by one multiplies the polynomials, modulo s_k + 1.
 * docs/internals/kernels/fft.md derives it step by step, and basis.h defines the polynomials s_j.
 *
 * An FFT splits the remainder by one large modulus into the remainders by two smaller ones, and
 * repeats that, layer by layer. Here the modulus s_(j+1) + c is the product of s_j + t and
 * s_j + t + 1, for a t with t^2 + t = c. Write a remainder as lo + s_j hi. Putting t and then t + 1
 * in place of s_j gives the two smaller remainders, so one "butterfly" is lo += t hi, hi += lo.
 *
 * The layers are numbered by depth, from 1. At depths 1, 2, 4 and 8, t lies in a field twice as
 * wide as the one that holds the data so far. Then one of the two remainders determines the other,
 * so only lo + t hi is kept, and that is just lo and hi, read as the two halves of a wider element.
 * Those layers cost next to nothing, and the data never grows.
 *
 * The last layer, at depth k, is left out: a value is a remainder a0 + a1 x modulo x^2 + x + c,
 * with a0, a1 and c in GF(2^16). twiddles.h says where each value lies, and which c it has.
 *
 * Coefficients and values may be secret. Every address depends on k alone. */
#pragma once

#include "simd128/field.h"

/* The range of k. The least has the two gf65536 that one butterfly needs. */
enum { FFT_MIN_LOG = 12, FFT_MAX_LOG = 16 };

/* Transforms 2^k coefficients in the basis of basis.h into as many bits of values. */
void fft_forward(uint32_t k, vec *values, const vec *f);

/* The inverse, which spoils the values. */
void fft_backward(uint32_t k, vec *f, vec *values);

/* The values of 2^FFT_MIN_LOG bits, ready to multiply by. */
typedef struct {
  gf65536_multiplier low, high_times_c, sum;
} fft_multiplier;

/* Turns 2^k bits of values into 2^(k - FFT_MIN_LOG) multipliers. */
void fft_prepare(uint32_t k, fft_multiplier *out, const vec *values);

/* out = a[0] b[0] + ... + a[terms - 1] b[terms - 1], value by value. */
void fft_dot(uint32_t k, vec *out, const vec *const a[], const fft_multiplier *const b[],
             uint32_t terms);
