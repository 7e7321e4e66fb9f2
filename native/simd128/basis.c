#include "simd128/basis.h"

#include "simd128/bits.h"

/* Division by x^h + x^low, as base-two logarithms. */
typedef struct {
  uint8_t log_h, log_low;
} pass;

/* The change for 256 coefficients: expand in s_4, then change the upper and the lower four bits of
 * the index. The first sixteen passes of a longer change are built the same way. */
static const pass BYTE_PASSES[] = {{7, 3}, {6, 2}, {5, 1}, {4, 0}, {7, 5}, {6, 4},
                                   {7, 6}, {5, 4}, {3, 1}, {2, 0}, {3, 2}, {1, 0}};
enum { BYTE_PASS_COUNT = 12, NIBBLE_PASS_COUNT = 4, LONG_PASS_COUNT = 17 };

/* Expand in s_16 and in s_8, then start on the upper eight bits of the index. */
INLINE pass long_pass(uint32_t i) {
  if (i == 0) return (pass){16, 0};
  if (i <= 8) return (pass){(uint8_t)(16 - i), (uint8_t)(8 - i)};
  return (pass){(uint8_t)(BYTE_PASSES[i - 9].log_h + 8), (uint8_t)(BYTE_PASSES[i - 9].log_low + 8)};
}

/* A pass whose distances are whole vectors, over one block with `count` vectors of quotient. */
INLINE void divide_rows(vec *f, uint32_t h, uint32_t low, uint32_t count, bool undo) {
  const vec *quotient = f + h;
  vec *target = f + low;
  if (undo) {
    for (uint32_t i = 0; i < count; i++) vec_add_to(&target[i], quotient[i]);
  } else {
    for (uint32_t i = count; i-- > 0;) vec_add_to(&target[i], quotient[i]);
  }
}

/* A pass whose x^low is below x^128, over blocks of 2h vectors. */
INLINE void divide_bits(vec *f, const vec *end, uint32_t h, uint32_t low_bits, bool undo) {
  const vec below = bits_below(low_bits);
  for (; f + h < end; f += 2 * h) {
    vec *quotient = f + h;
    const uint32_t count = (uint32_t)(end - quotient) < h ? (uint32_t)(end - quotient) + 1 : h;
    const uint8_t *bytes = (const uint8_t *)quotient - (low_bits + 7) / 8;
#define SHIFTED(i)                                                                                 \
  (low_bits % 8 ? bits_load(bytes + 16 * (i), 8 - low_bits) : vec_load(bytes + 16 * (i)))
    const vec overflow = quotient + h <= end ? vec_and(SHIFTED(h), below) : vec_zero();
    if (!undo) vec_add_to(quotient, overflow);
    vec_add_to(f, vec_and_not(SHIFTED(0), below));
    for (uint32_t i = 1; i < count; i++) vec_add_to(&f[i], SHIFTED(i));
    if (undo) vec_add_to(quotient, overflow);
#undef SHIFTED
  }
}

static void run_long_pass(vec *f, uint32_t from, uint32_t bits, pass p, bool undo) {
  const uint32_t h_bits = 1u << p.log_h, low_bits = 1u << p.log_low, h = h_bits / 128;
  if (h_bits - low_bits >= bits - from) return; /* it would move everything below `from` */
  const vec *end = f + bits_vectors(bits);
  f += from / 128 & -(2 * h);
  if (low_bits >= 128) {
    for (; f + h < end; f += 2 * h) {
      const uint32_t left = (uint32_t)(end - f) - h;
      divide_rows(f, h, low_bits / 128, left < h ? left : h, undo);
    }
  } else if (low_bits >= 8) {
    divide_bits(f, end, h, low_bits & ~7u, undo);
  } else if (low_bits == 4) {
    divide_bits(f, end, h, 4, undo);
  } else if (low_bits == 2) {
    divide_bits(f, end, h, 2, undo);
  } else {
    divide_bits(f, end, h, 1, undo);
  }
}

/* The last four passes on the upper eight bits of the index, for every second vector of a block. */
INLINE void change_sixteen_rows(vec *f, bool undo) {
  vec rows[16];
  UNROLL for (uint32_t i = 0; i < 16; i++) rows[i] = f[2 * i];
  UNROLL for (uint32_t step = 0; step < NIBBLE_PASS_COUNT; step++) {
    const pass p = BYTE_PASSES[undo ? 11 - step : 8 + step];
    const uint32_t h = 1u << p.log_h, low = 1u << p.log_low;
    UNROLL for (uint32_t j = 0; j < 16; j++) {
      const uint32_t i = undo ? j : 15 - j;
      if (i & h) vec_add_to(&rows[i - h + low], rows[i]);
    }
  }
  UNROLL for (uint32_t i = 0; i < 16; i++) f[2 * i] = rows[i];
}

/* The bits of word i whose index, modulo `period`, is at least `first`. */
INLINE uint64_t word_from(uint32_t i, uint32_t period, uint32_t first) {
  if (first == period) return 0;
  if (period < 64)
    return UINT64_MAX / ((UINT64_C(1) << period) - 1) *
           ((UINT64_C(1) << period) - (UINT64_C(1) << first));
  const uint32_t start = 64 * i % period;
  return first <= start ? UINT64_MAX : first - start >= 64 ? 0 : UINT64_MAX << (first - start);
}

/* In a 256-bit number, adds bits `first` to `end` - 1 of every period to those `distance` below. */
INLINE void add_down(vec words[4], uint32_t period, uint32_t first, uint32_t end,
                     uint32_t distance) {
  UNROLL for (uint32_t i = 0; i < 4; i++) {
    const uint64_t mask = word_from(i, period, first) & ~word_from(i, period, end);
    const vec moved = vec_and(words[i], vec_splat64(mask));
    const uint32_t whole = distance / 64, part = distance % 64;
    if (i >= whole) vec_add_to(&words[i - whole], vec_shr64(moved, part));
    if (i > whole && part && mask << (64 - part)) {
      vec_add_to(&words[i - whole - 1], vec_shl64(moved, 64 - part));
    }
  }
}

/* All passes on the lower eight bits of the index, for two runs of 256 bits: one in each half. */
INLINE void change_four_vectors(vec *f, bool undo) {
  vec words[4] = {vec_lows(f[0], f[2]), vec_highs(f[0], f[2]), vec_lows(f[1], f[3]),
                  vec_highs(f[1], f[3])};
  UNROLL for (uint32_t step = 0; step < BYTE_PASS_COUNT; step++) {
    const pass p = BYTE_PASSES[undo ? BYTE_PASS_COUNT - 1 - step : step];
    const uint32_t h = 1u << p.log_h, low = 1u << p.log_low;
    /* The top of a quotient lands on its own bottom, so dividing takes two moves and undoing one.
     */
    if (!undo) add_down(words, 2 * h, 2 * h - low, 2 * h, h - low);
    add_down(words, 2 * h, h, undo ? 2 * h : 2 * h - low, h - low);
  }
  f[0] = vec_lows(words[0], words[1]);
  f[1] = vec_lows(words[2], words[3]);
  f[2] = vec_highs(words[0], words[1]);
  f[3] = vec_highs(words[2], words[3]);
}

INLINE void run_short_passes(vec *f, uint32_t from, uint32_t bits, bool undo) {
  const vec *end = f + bits_vectors(bits);
  for (vec *block = f + from / 128; block + 4 < end; block += BASIS_BLOCK_BITS / 128) {
    for (uint32_t i = 0; i < 2; i++) change_sixteen_rows(block + i, undo);
  }
  for (f += from / 128; f < end; f += 4) change_four_vectors(f, undo);
}

NOINLINE void basis_from_powers(vec *f, uint32_t from, uint32_t bits) {
  for (uint32_t i = 0; i < LONG_PASS_COUNT; i++) run_long_pass(f, from, bits, long_pass(i), false);
  run_short_passes(f, from, bits, false);
}

NOINLINE void basis_to_powers(vec *f, uint32_t bits) {
  run_short_passes(f, 0, bits, true);
  for (uint32_t i = LONG_PASS_COUNT; i-- > 0;) run_long_pass(f, 0, bits, long_pass(i), true);
}
