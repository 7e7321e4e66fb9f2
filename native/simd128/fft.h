/* The Frobenius additive FFT, bit-sliced: arithmetic on binary polynomials modulo s_k + 1, which
 * has degree 2^k (basis.h defines the s_j).
 *
 * Since s_(j+1) = s_j^2 + s_j, a modulus s_(j+1) + c splits as (s_j + t)(s_j + t + 1), where
 * t^2 + t = c, and a residue lo + s_j hi splits by the butterfly lo += t hi, hi += lo. The layer at
 * depth q does this for bit k - q of the index. At depths 1, 2, 4 and 8, t lies outside the field
 * of the data, so the two residues are conjugate and one will do: lo + t hi is then simply lo and
 * hi side by side. So the data never grows, and those layers are free. The transform stops one
 * layer early, at residues modulo x^2 + x + c over GF(2^16), which lets that field serve to k = 16.
 *
 * The invariant: after depth q, each lane holds the residue modulo s_(k-q) + c for its own c, and
 * twiddles.h follows which c that is. Values may be secret; every address depends on k alone. */
#pragma once

#include "simd128/field.h"

/* The range of k. The least has the two elements that one butterfly needs. */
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
