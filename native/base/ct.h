/* Masks and barriers: how secrets choose between values without steering the processor. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/checkers.h"

/* All ones for true, zero for false. */
typedef uint32_t ct_mask;

/* The same value, about which the compiler now knows nothing. */
static inline uint32_t ct_opaque(uint32_t x) {
  __asm__("" : "+r"(x));
  return x;
}

/* The mask of a secret's lowest bit.
 *
 * The inner barrier stops the compiler from seeing a comparison, which it would emit as `select`.
 * The outer one hides that only two results exist; given that knowledge, clang puts a branch
 * around the loop that applies the mask. */
static inline ct_mask ct_from_bit(uint32_t x) { return ct_opaque(0u - (ct_opaque(x) & 1)); }

static inline ct_mask ct_less(uint32_t a, uint32_t b) {
  return ct_from_bit((uint32_t)(((uint64_t)a - b) >> 32));
}

static inline ct_mask ct_is_zero(uint32_t x) { return ct_less(x, 1); }

static inline ct_mask ct_equal(uint32_t a, uint32_t b) { return ct_is_zero(a ^ b); }

static inline uint32_t ct_choose(ct_mask mask, uint32_t if_true, uint32_t if_false) {
  return if_false ^ (mask & (if_true ^ if_false));
}

static inline uint32_t ct_max(uint32_t a, uint32_t b) { return ct_choose(ct_less(a, b), b, a); }

static inline uint64_t ct_widen(ct_mask mask) { return (uint64_t)(int64_t)(int32_t)mask; }

/* x mod n, for a secret x below 2n. */
static inline uint32_t ct_wrap(uint32_t x, uint32_t n) { return x - (n & ~ct_less(x, n)); }

/* Lets a value derived from secrets steer a branch. Each use says why the value is public, and is
 * one of the verdicts that tests/assurance/native/paths.ts lists. */
static inline bool ct_declassify(ct_mask mask) { return mask != 0; }
