/* Changes a binary polynomial between powers of x and the basis of Lin, Chung and Han, in which the
 * additive FFT is plain butterflies. docs/internals/kernels/basis.md derives it step by step.
 *
 * Let s_0 = x and s_(j+1) = s_j^2 + s_j. Basis polynomial i is the product of the s_j over the bits
 * j of i. When j is a power of two, s_j = x^(2^j) + x and s_(j+k) = s_k(s_j), so the whole change
 * is a fixed list of passes, each dividing every block of 2h coefficients by some x^h + x^low and
 * leaving the quotient above the remainder. A pass only adds coefficients to lower ones, so the
 * degree is kept, and the top of the result depends only on the top of the input.
 *
 * f has room for `bits`, at most 2^17, rounded up to a multiple of BASIS_BLOCK_BITS, and one more
 * vector. It is zero from `bits` on. */
#pragma once

#include "simd128/vec128.h"

enum { BASIS_BLOCK_BITS = 4096 };

/* Gives the new coefficients from `from` on, a multiple of BASIS_BLOCK_BITS, and spoils the rest.
 * There are fewer than 2^16 of them. */
void basis_from_powers(vec *f, uint32_t from, uint32_t bits);

void basis_to_powers(vec *f, uint32_t bits);
