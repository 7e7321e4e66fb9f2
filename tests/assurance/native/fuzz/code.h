/* Block lengths and polynomials for the lab's fuzzer, within the ranges that bindings/lab allows.
 */
#pragma once

#include "fuzz/input.h"
#include "lab/lab.h"

/* Room for an argument. Unlike the runtime, the fuzzer makes several calls between wipes. */
static inline void *zeros(uint32_t bytes) { return memset(abi_reserve(bytes), 0, bytes); }

/* Mostly small, where the edge cases are and runs are quick. */
static inline uint32_t input_up_to(input *in, uint32_t low, uint32_t high) {
  const uint32_t bits = input_range(in, 0, 16), span = (1u << bits) - 1;
  return input_range(in, low, high - low < span ? high : low + span);
}

/* A prime up to the one in the variable FUZZ_MAX_R, or else up to the lab's largest. Most are
 * small, and one in eight is counted down from the top, where tables and buffers are fullest. */
static inline uint32_t input_block_length(input *in) {
  const char *given = getenv("FUZZ_MAX_R");
  const uint32_t most = given ? (uint32_t)atoi(given) : 65521, drawn = input_up_to(in, 3, most);
  uint32_t r = (input_byte(in) >= 224 ? most + 3 - drawn : drawn) | 1;
  for (uint32_t factor = 3; factor * factor <= r; factor += 2) {
    if (r % factor == 0) r += 2, factor = 1;
  }
  return r;
}

static inline uint8_t *polynomial_of(uint32_t r, const uint32_t *positions, uint32_t weight) {
  uint8_t *a = zeros(lab_bytes(r));
  for (uint32_t i = 0; i < weight; i++) {
    REQUIRE(positions[i] < r && !bit_at(a, positions[i]));
    flip_bit(a, positions[i]);
  }
  return a;
}

static inline uint8_t *input_polynomial(input *in, uint32_t r) {
  const uint32_t weight = input_range(in, 0, r);
  uint32_t *positions = zeros(4 * weight);
  lab_random_positions(r, weight, input_byte(in), 0, positions);
  uint8_t *a = polynomial_of(r, positions, weight);
  REQUIRE(lab_weight(r, a) == weight);
  return a;
}

static inline bool same(uint32_t r, const uint8_t *a, const uint8_t *b) {
  return memcmp(a, b, lab_bytes(r)) == 0;
}

/* In decoding.c. */
void fuzz_trials(input *in, uint32_t r);
void fuzz_splitting(input *in, uint32_t r);
