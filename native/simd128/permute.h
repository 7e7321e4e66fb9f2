/* Squaring, k times over, as a permutation of coefficients modulo x^r - 1.
 *
 * Coefficient i of a^(2^k) is coefficient i / 2^k mod r of a. The bits are first spread one to a
 * byte, in the order that costs least: bit 0 of every byte, then the next bit that follows when
 * counting by eights wraps around r, and so on. Entry z is then coefficient 8z mod r, which is
 * still linear in z, so the gather steps through it by a constant and needs no map.
 *
 * Coefficients may be secret. Every address depends only on r, which is odd, and k. */
#pragma once

#include "simd128/vec128.h"

/* Writes the first `bits` coefficients of a^(2^k) to out, which may be a, and trims it there. */
void permute_squarings(uint32_t r, vec *out, uint32_t bits, const vec *a, uint32_t k);
