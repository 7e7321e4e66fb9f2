/* Each kernel on its own, for the property tests in tests/kernels. This binary is not shipped, and
 * it trusts its arguments to be in the ranges that the kernels' headers give. */
#pragma once

#include "base/abi.h"

/**
 * addend + a b in each of 128 lanes, bit-sliced.
 *
 * @param[out] narrow [public, 128] In GF(256), from the low halves of the inputs.
 * @param[out] wide [public, 256] In GF(2^16).
 * @param[in] inputs [public, 896] The planes of the addend, of a, of b, and of each lane's c.
 */
ABI_EXPORT void probe_field(uint8_t *narrow, uint8_t *wide, const uint8_t *inputs);

/**
 * The changes of basis of the FFT and of palindromes.
 *
 * @param bits The length.
 * @param palindrome Which of the two.
 * @param to_powers Which direction.
 * @param[out] changed [public, (bits + 7) / 8] The result.
 * @param[in] f [public, (bits + 7) / 8] Any coefficients.
 */
ABI_EXPORT void probe_basis(uint32_t bits, bool palindrome, bool to_powers, uint8_t *changed,
                            const uint8_t *f);

/**
 * One FFT, and its inverse.
 *
 * @param k The logarithm of the size.
 * @param[out] values [public, (1 << k) / 8] The transform of f.
 * @param[out] back [public, (1 << k) / 8] The inverse transform of those values.
 * @param[in] f [public, (1 << k) / 8] Coefficients in the FFT's basis.
 */
ABI_EXPORT void probe_fft(uint32_t k, uint8_t *values, uint8_t *back, const uint8_t *f);

/**
 * a0 b0 + a1 b1, not reduced.
 *
 * @param bits The length of each factor.
 * @param[out] sum [public, (2 * bits + 7) / 8] The result.
 * @param[in] factors [public, 4 * ((bits + 7) / 8)] a0, b0, a1 and b1.
 */
ABI_EXPORT void probe_product(uint32_t bits, uint8_t *sum, const uint8_t *factors);

/**
 * a^(2^k) b, for palindromes.
 *
 * @param r The ring.
 * @param k How many squarings.
 * @param[out] out [public, (r + 7) / 8] The result.
 * @param[in] a [public, (r + 7) / 8] A palindrome.
 * @param[in] b [public, (r + 7) / 8] A palindrome.
 */
ABI_EXPORT void probe_link(uint32_t r, uint32_t k, uint8_t *out, const uint8_t *a,
                           const uint8_t *b);

/**
 * The ring's operations on one polynomial.
 *
 * @param r The ring.
 * @param k How many squarings.
 * @param[out] squared [public, (r + 7) / 8] a^(2^k).
 * @param[out] reversed [public, (r + 7) / 8] a(1/x).
 * @param[in] a [public, (r + 7) / 8] Any polynomial.
 */
ABI_EXPORT void probe_permutations(uint32_t r, uint32_t k, uint8_t *squared, uint8_t *reversed,
                                   const uint8_t *a);

/**
 * 1/a.
 *
 * @param r The ring, a prime.
 * @param[out] inverse [public, (r + 7) / 8] The result.
 * @param[in] a [public, (r + 7) / 8] An invertible polynomial.
 */
ABI_EXPORT void probe_inverse(uint32_t r, uint8_t *inverse, const uint8_t *a);

/**
 * Positions to a pair of polynomials, and the first of those back to positions.
 *
 * @param r The ring.
 * @param count How many positions.
 * @param[out] pair [public, 2 * ((r + 7) / 8)] The two polynomials.
 * @param[out] listed [public, count] The first one's positions, as far as its weight.
 * @param[in] positions [public, count] Any numbers.
 */
ABI_EXPORT void probe_positions(uint32_t r, uint32_t count, uint8_t *pair, uint32_t *listed,
                                const uint32_t *positions);

/**
 * The counters of one block.
 *
 * @param r The ring.
 * @param d How many positions.
 * @param threshold Any number below 2^31.
 * @param[out] counts [public, r] The counters.
 * @param[out] reached [public, (r + 7) / 8] Those that reach the threshold.
 * @param[in] positions [public, d] Distinct, and below r.
 * @param[in] syndrome [public, (r + 7) / 8] Any polynomial.
 */
ABI_EXPORT void probe_counters(uint32_t r, uint32_t d, uint32_t threshold, uint16_t *counts,
                               uint8_t *reached, const uint32_t *positions,
                               const uint8_t *syndrome);

/**
 * The KEM's thresholds in one step, for every syndrome weight.
 *
 * @param level 1, 3 or 5.
 * @param latest Version 5.2 rather than 5.1.
 * @param step From 0.
 * @param count How many weights, from 0 up.
 * @param[out] by_weight [public, count] When the first weight was zero.
 * @param[out] by_first_weight [public, count] When the weight is now zero.
 */
ABI_EXPORT void probe_thresholds(uint32_t level, bool latest, uint32_t step, uint32_t count,
                                 uint32_t *by_weight, uint32_t *by_first_weight);

/**
 * The fixed-weight sampler.
 *
 * @param count How many positions.
 * @param n Their bound.
 * @param unbiased Which draw.
 * @param seed_bytes The length of the seed.
 * @param[out] positions [public, count] The list.
 * @param[in] seed [public, seed_bytes] For SHAKE256.
 */
ABI_EXPORT void probe_sample(uint32_t count, uint32_t n, bool unbiased, uint32_t seed_bytes,
                             uint32_t *positions, const uint8_t *seed);

/**
 * The hash of `inner`, and the chained hashes of `inner` and `outer`.
 *
 * @param inner_bytes At least outer_bytes.
 * @param outer_bytes At least 32.
 * @param[out] digests [public, 96] The three, in that order.
 * @param[in] inner [public, inner_bytes] Any bytes.
 * @param[in] outer [public, outer_bytes] Any bytes.
 */
ABI_EXPORT void probe_hashes(uint32_t inner_bytes, uint32_t outer_bytes, uint8_t *digests,
                             const uint8_t *inner, const uint8_t *outer);
