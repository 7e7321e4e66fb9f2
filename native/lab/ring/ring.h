/* Arithmetic in GF(2)[x] / (x^r - 1), on encoded polynomials and lists of positions. */
#pragma once

#include "base/abi.h"

/**
 * The length of an encoded polynomial.
 *
 * @param r The block length.
 */
ABI_EXPORT uint32_t lab_bytes(uint32_t r);

/**
 * Adds two polynomials.
 *
 * @param r The block length.
 * @param[out] sum [public, lab_bytes(r)] a + b.
 * @param[in] a [public, lab_bytes(r)] A polynomial.
 * @param[in] b [public, lab_bytes(r)] Another.
 */
ABI_EXPORT void lab_add(uint32_t r, uint8_t *sum, const uint8_t *a, const uint8_t *b);

/**
 * Multiplies two polynomials as the KEM does.
 *
 * @param r The block length.
 * @param[out] product [public, lab_bytes(r)] a b.
 * @param[in] a [public, lab_bytes(r)] A polynomial.
 * @param[in] b [public, lab_bytes(r)] Another.
 */
ABI_EXPORT void lab_multiply(uint32_t r, uint8_t *product, const uint8_t *a, const uint8_t *b);

/**
 * Adds up one rotation of a polynomial for each position (Racing BIKE, section 2.3).
 *
 * @param r The block length.
 * @param count The weight of the sparse factor.
 * @param[out] product [public, lab_bytes(r)] The sum of the rotations.
 * @param[in] a [public, lab_bytes(r)] The dense factor.
 * @param[in] positions [public, count] The sparse factor: each is below r.
 */
ABI_EXPORT void lab_multiply_sparse(uint32_t r, uint32_t count, uint8_t *product, const uint8_t *a,
                                    const uint32_t *positions);

/**
 * Squares a polynomial k times, by one permutation.
 *
 * @param r The block length.
 * @param k How often.
 * @param[out] power [public, lab_bytes(r)] a^(2^k).
 * @param[in] a [public, lab_bytes(r)] A polynomial.
 */
ABI_EXPORT void lab_square(uint32_t r, uint32_t k, uint8_t *power, const uint8_t *a);

/**
 * Counts the ones of a polynomial.
 *
 * @param r Its length in bits, which here need not be a block length.
 * @param[in] a [public, lab_bytes(r)] A polynomial.
 */
ABI_EXPORT uint32_t lab_weight(uint32_t r, const uint8_t *a);

/**
 * Lists the ones of a polynomial, or of an error's two, in which those of the second count from r.
 *
 * @param r The block length.
 * @param blocks How many polynomials.
 * @param weight Their total weight.
 * @param[out] positions [public, weight] In rising order.
 * @param[in] a [public, blocks * lab_bytes(r)] One after another.
 */
ABI_EXPORT void lab_positions(uint32_t r, uint32_t blocks, uint32_t weight, uint32_t *positions,
                              const uint8_t *a);
