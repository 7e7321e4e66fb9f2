/* The ring GF(2)[x] / (x^r - 1), for any odd r from 3 to PRODUCT_MAX_BITS.
 *
 * A polynomial is an array from poly_new. Bit i of it is the coefficient of x^i, and every bit from
 * r on is zero, so its first poly_bytes(r) bytes are its encoding. Coefficients and positions may
 * be secret; r and all counts are public. An output may be the same array as an input. */
#pragma once

#include "base/ct.h"
#include "simd128/product.h"
#include "simd128/vec128.h"

static inline uint32_t poly_bytes(uint32_t r) { return (r + 7) / 8; }

/* The zero polynomial, in scratch memory. */
vec *poly_new(uint32_t r);

/* A new polynomial from poly_bytes(r) bytes, whose padding bits are dropped. */
vec *poly_decode(uint32_t r, const uint8_t *bytes);

void poly_encode(uint32_t r, uint8_t *bytes, const vec *a);

/* The padding bits of an encoding: zero in a well-formed one. */
uint32_t poly_padding(uint32_t r, const uint8_t *bytes);

void poly_copy(uint32_t r, vec *out, const vec *a);

void poly_add(uint32_t r, vec *out, const vec *a, const vec *b);

uint32_t poly_weight(uint32_t r, const vec *a);

ct_mask poly_equal(uint32_t r, const vec *a, const vec *b);

/* The polynomial with ones at these positions. One from r on is ignored, and a repeated one counts
 * once. */
void poly_from_positions(uint32_t r, vec *out, const uint32_t *positions, uint32_t count);

/* The same for positions below 2r: one below r goes to out[0], and the rest, less r, to out[1]. */
void poly_pair_from_positions(uint32_t r, vec *const out[2], const uint32_t *positions,
                              uint32_t count);

/* The lowest `count` positions of a, in rising order. Entries past its weight are meaningless. */
void poly_to_positions(uint32_t r, uint32_t *positions, uint32_t count, const vec *a);

/* out = a(1/x). */
void poly_reverse(uint32_t r, vec *out, const vec *a);

/* out = a^(2^k) for a public k, by moving bit i to i * 2^k mod r (Drucker, Gueron and Kostic: Fast
 * polynomial inversion, Algorithm 4). */
void poly_square_times(uint32_t r, vec *out, const vec *a, uint32_t k);

void poly_multiply(uint32_t r, vec *out, const vec *a, const vec *b);

/* Palindromes, for which a(x) = a(1/x), multiply at half the cost. The first factor is a^(2^k), and
 * of the second only the coefficients up to (r - 1)/2 are read. Both go to new scratch memory. */
spectrum poly_palindrome_transform(uint32_t r, const vec *a, uint32_t k);
multiplier poly_palindrome_prepare(uint32_t r, const vec *b);
void poly_palindrome_multiply(uint32_t r, vec *out, const spectrum *a, const multiplier *b);

/* out = a[0] * b[0] + ... + a[terms - 1] * b[terms - 1], for factors of r bits (product.h). */
void poly_dot(uint32_t r, vec *out, const spectrum *a, const multiplier *b, uint32_t terms);

/* out = a b. A factor that is used more than once is cheaper prepared once, by product_prepare. */
void poly_multiply_by(uint32_t r, vec *out, const vec *a, const multiplier *b);
