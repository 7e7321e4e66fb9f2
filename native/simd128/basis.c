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
enum { BYTE_PASS_COUNT = 12, NIBBLE_PASS_COUNT = 4 };

enum { TOP_PASS_COUNT = 5, UPPER_PASS_COUNT = 8 };

/* The expansion in s_8, down to whole bytes. */
INLINE pass top_pass(uint32_t i) { return (pass){(uint8_t)(15 - i), (uint8_t)(7 - i)}; }

/* The change on the upper eight bits of the index. */
INLINE pass upper_pass(uint32_t i) {
  return (pass){(uint8_t)(BYTE_PASSES[i].log_h + 8), (uint8_t)(BYTE_PASSES[i].log_low + 8)};
}

/* The expansion in s_16 = x^65536 + x, which has a single block. */
static void divide_longest(vec *f, uint32_t bits) {
  if (bits > 65536) bits_add(f, 1, f, 65536, bits - 65536);
}

/* A pass whose x^low is x^8 or more, over blocks of 2h vectors. The quotient is added `low` bytes up
 * from the block's start, so its top overflows into its own bottom. */
static NOINLINE void divide_bytes(vec *f, const vec *end, uint32_t h, uint32_t low, bool undo) {
  const vec below = low < sizeof(vec) ? bits_below(8 * low) : vec_ones();
  const uint32_t overflow = (low + 15) / 16;
  for (; f + h < end; f += 2 * h) {
    vec *quotient = f + h, *stop = end + overflow - h < quotient ? (vec *)end + overflow - h : quotient;
    const uint8_t *source = (const uint8_t *)quotient - low;
    for (uint32_t turn = 0; turn < 2; turn++) {
      if (turn == undo) {
        const uint8_t *top = source + h * sizeof(vec);
        for (vec *v = quotient; v < quotient + overflow && top < (const uint8_t *)end; v++, top += 16) {
          vec_add_to(v, vec_and(vec_load(top), below));
        }
      } else {
        vec *v = f + low / 16;
        const uint8_t *next = source + (low & ~15u);
        if (low < sizeof(vec)) vec_add_to(v++, vec_and_not(vec_load(next), below)), next += 16;
        for (; v < stop; v++, next += 16) vec_add_to(v, vec_load(next));
      }
    }
  }
}

/* The same for a constant x^low below x^8, when h = 2 low and blocks are short. */
INLINE void divide_bits(vec *f, uint32_t low, bool undo) {
  const uint32_t h = 2 * low;
  const vec overflow = vec_shr64(vec_highs(f[2 * h - 1], vec_zero()), 64 - low);
  if (!undo) vec_add_to(&f[h], overflow);
  vec before = vec_zero();
  UNROLL for (uint32_t i = 0; i < h; i++) {
    const vec x = f[h + i];
    vec_add_to(&f[i], vec_or(vec_shl64(x, low), vec_shr64(vec_middle(before, x), 64 - low)));
    before = x;
  }
  if (undo) vec_add_to(&f[h], overflow);
}

static NOINLINE void run_long_pass(vec *f, uint32_t from, uint32_t bits, pass p, bool undo) {
  const uint32_t h_bits = 1u << p.log_h, low_bits = 1u << p.log_low, h = h_bits / 128;
  if (h_bits - low_bits >= bits - from) return; /* it would move everything below `from` */
  const vec *end = f + bits_vectors(bits);
  f += from / 128 & -(2 * h);
  divide_bytes(f, end, h, low_bits / 8, undo);
}

/* The last three passes of the expansion in s_8. */
INLINE void run_bit_passes(vec *f, uint32_t from, uint32_t bits, bool undo) {
  const vec *end = f + bits_vectors(bits);
  for (f += from / 128; f + 2 <= end; f += 16) {
    UNROLL for (uint32_t step = 0; step < 3; step++) {
      const uint32_t low = undo ? 1u << step : 4u >> step;
      UNROLL for (uint32_t at = 0; at < 16; at += 4 * low) divide_bits(f + at, low, undo);
    }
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
  for (uint32_t i = 0; i < TOP_PASS_COUNT; i++) run_long_pass(f, from, bits, top_pass(i), false);
  run_bit_passes(f, from, bits, false);
  for (uint32_t i = 0; i < UPPER_PASS_COUNT; i++) run_long_pass(f, from, bits, upper_pass(i), false);
  run_short_passes(f, from, bits, false);
}

NOINLINE void basis_to_powers(vec *f, uint32_t bits) {
  run_short_passes(f, 0, bits, true);
  for (uint32_t i = UPPER_PASS_COUNT; i-- > 0;) run_long_pass(f, 0, bits, upper_pass(i), true);
  run_bit_passes(f, 0, bits, true);
  for (uint32_t i = TOP_PASS_COUNT; i-- > 0;) run_long_pass(f, 0, bits, top_pass(i), true);
  divide_longest(f, bits);
}
