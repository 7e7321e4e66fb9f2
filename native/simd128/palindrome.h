/* Products of palindromes, as products of polynomials of half the length.
 *
 * A palindrome a_0 + sum of a_i (x^i + x^-i) is given by its half a_0 ... a_m, and is a polynomial
 * of degree m in y = x + 1/x. Write c_i = x^i + x^-i, but c_0 = 1. Then c_i(y^2) = c_2i and
 * y c_2i = c_(2i+1) + c_(2i-1). So if the even and the odd part of a polynomial in y are each in
 * the basis c, the whole is, once every odd coefficient is added to the odd one before it. One such
 * pass for each bit of the index changes the basis, and suffix sums change it back. */
#pragma once

#include "simd128/vec128.h"

/* The palindrome whose half has these `bits` coefficients, in powers of y, in new scratch memory.
 */
vec *palindrome_to_powers(uint32_t bits, const vec *half);

/* The way back, in place. f is zero from `bits` on, for four whole vectors. */
void palindrome_from_powers(uint32_t bits, vec *f);
