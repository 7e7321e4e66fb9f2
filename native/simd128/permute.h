/* Squaring, k times over, as a permutation of coefficients modulo x^r - 1.
 * docs/internals/kernels/squaring.md derives it step by step.
 *
 * With g = 2^-k mod r, coefficient i of a^(2^k) is coefficient i g of a. So every byte of the
 * result is coefficients j, j + g, ..., j + 7g of a, for some j. Transposing eight rotations of a
 * gives that byte for every j at once, and what remains is to gather bytes, not bits.
 *
 * Both the rotations and the table are laid out in "laps": r bytes, in which byte z stands for
 * j = 8z mod r. That is the order in which a's own bytes continue if a is repeated eight times, so
 * rotations are plain pointers, and the gather steps by a constant and needs no map.
 *
 * Coefficients may be secret. Every address depends only on r, which is odd, and k. */
#pragma once

#include "simd128/vec128.h"

/* g = 2^-k mod r, for r below 2^16. */
uint32_t permute_stride(uint32_t r, uint32_t k);

/* Writes the first `bits` coefficients of a^(2^k) to out, which may be a, and trims it there. */
void permute_squarings(uint32_t r, vec *out, uint32_t bits, const vec *a, uint32_t k);
