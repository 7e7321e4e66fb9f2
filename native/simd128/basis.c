#include "simd128/basis.h"

#include "simd128/bits.h"

/* Division by x^h + x^low, as base-two logarithms. */
typedef struct {
  uint32_t log_h, log_low;
} pass;

/* The change on eight bits of the index: expand in s_4, then change the upper four bits, then the
 * lower four. A longer change expands in s_16 and s_8, then does this to each byte of the index. */
static const pass BYTE_PASSES[] = {{7, 3}, {6, 2}, {5, 1}, {4, 0}, {7, 5}, {6, 4},
                                   {7, 6}, {5, 4}, {3, 1}, {2, 0}, {3, 2}, {1, 0}};

enum {
  BYTE_PASS_COUNT = 12,
  UPPER_PASS_COUNT = 8, /* those of them that involve the upper four bits */
  SWEEP_PASS_COUNT = 4,
  TOP_PASS_COUNT = 5, /* those of the expansion in s_8 that move whole bytes */
};

INLINE pass top_pass(uint32_t i) { return (pass){15 - i, 7 - i}; }

INLINE pass upper_byte_pass(uint32_t i) {
  return (pass){BYTE_PASSES[i].log_h + 8, BYTE_PASSES[i].log_low + 8};
}

INLINE void add_overflow(vec *out, const uint8_t *bytes, int32_t count, vec lanes) {
  if (count == 1)
    vec_add_to(out, vec_and(vec_load(bytes), lanes));
  else
    bits_add_vectors(out, bytes, (uint32_t)count);
}

INLINE int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

/* A pass whose x^low is a whole number of bytes. The quotient, times x^low, is added to the block's
 * start. Its top overflows into its own bottom, which comes first when dividing and last when
 * undoing. */
static NOINLINE void run_long_pass(vec *f, uint32_t from, uint32_t bits, pass p, bool undo) {
  const uint32_t h_bits = 1u << p.log_h, low_bits = 1u << p.log_low;
  if (h_bits - low_bits >= bits - from) return; /* it would move everything below `from` */
  const int32_t h = (int32_t)h_bits / 128, skipped = (int32_t)low_bits / 128;
  const int32_t overflow = skipped ? skipped : 1; /* vectors */
  const vec overflow_lanes = skipped ? vec_ones() : bits_below(low_bits);

  const vec *end = f + bits_vectors(bits);
  for (f += from / 128 & -(2 * (uint32_t)h); f + h < end; f += 2 * h) {
    const uint8_t *shifted = (const uint8_t *)(f + h) - low_bits / 8;
    const int32_t length =
        least((int32_t)(end - f) - h, h) + overflow; /* of the shifted quotient */
    if (!undo && length > h) add_overflow(f + h, shifted + 16 * h, length - h, overflow_lanes);
    if (!skipped) vec_add_to(f, vec_and_not(vec_load(shifted), overflow_lanes));
    bits_add_vectors(f + overflow, shifted + 16 * overflow,
                     (uint32_t)(least(length, h) - overflow));
    if (undo && length > h) add_overflow(f + h, shifted + 16 * h, length - h, overflow_lanes);
  }
}

/* The same, on one block, for a constant x^low below x^8. Here h is 256 low bits. */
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
  UNROLL for (uint32_t step = 0; step < BYTE_PASS_COUNT - UPPER_PASS_COUNT; step++) {
    const pass p = BYTE_PASSES[undo ? BYTE_PASS_COUNT - 1 - step : UPPER_PASS_COUNT + step];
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
  if (period < 64) {
    const uint64_t unit = UINT64_C(1) << period;
    return UINT64_MAX / (unit - 1) * (unit - (UINT64_C(1) << first));
  }
  const uint32_t start = 64 * i % period;
  return first <= start ? UINT64_MAX : first - start >= 64 ? 0 : UINT64_MAX << (first - start);
}

/* For 256-bit rows: adds bits `first` and up of every period of `in` to the bits of `out` that
 * lie `distance` lower. */
INLINE void add_down(vec out[4], const vec in[4], uint32_t period, uint32_t first,
                     uint32_t distance) {
  UNROLL for (uint32_t i = 0; i < 4; i++) {
    const uint64_t mask = word_from(i, period, first);
    const vec moved = vec_and(in[i], vec_splat64(mask));
    const uint32_t whole = distance / 64, part = distance % 64;
    if (i >= whole) vec_add_to(&out[i - whole], vec_shr64(moved, part));
    if (i > whole && part && mask << (64 - part)) {
      vec_add_to(&out[i - whole - 1], vec_shl64(moved, 64 - part));
    }
  }
}

/* Four of the passes on the lower eight bits of the index. From the first sweep to the last, rows
 * lie side by side in twos, one in each half of four vectors. A single sweep of twelve passes would
 * be one long chain of dependent instructions, and take half as long again. */
INLINE void sweep(vec *f, const vec *end, uint32_t first_step, bool undo) {
  for (; f < end; f += 4) {
    vec words[4];
    UNROLL for (uint32_t i = 0; i < 4; i++) {
      words[i] = first_step > 0 ? f[i] : (i % 2 ? vec_highs : vec_lows)(f[i / 2], f[i / 2 + 2]);
    }
    UNROLL for (uint32_t step = first_step; step < first_step + SWEEP_PASS_COUNT; step++) {
      const pass p = BYTE_PASSES[undo ? BYTE_PASS_COUNT - 1 - step : step];
      const uint32_t h = 1u << p.log_h, low = 1u << p.log_low;
      const vec before[4] = {words[0], words[1], words[2], words[3]};
      add_down(words, before, 2 * h, h, h - low);
      if (!undo) add_down(words, before, 2 * h, 2 * h - low, 2 * (h - low)); /* the overflow */
    }
    const bool last = first_step + SWEEP_PASS_COUNT == BYTE_PASS_COUNT;
    UNROLL for (uint32_t i = 0; i < 4; i++) {
      f[i] =
          !last ? words[i] : (i / 2 ? vec_highs : vec_lows)(words[i % 2 * 2], words[i % 2 * 2 + 1]);
    }
  }
}

INLINE void run_short_passes(vec *f, uint32_t from, uint32_t bits, bool undo) {
  const vec *end = f + bits_vectors(bits);
  for (vec *block = f + from / 128; block + 4 < end; block += BASIS_BLOCK_BITS / 128) {
    for (uint32_t i = 0; i < 2; i++) change_sixteen_rows(block + i, undo);
  }
  UNROLL for (uint32_t step = 0; step < BYTE_PASS_COUNT; step += SWEEP_PASS_COUNT) {
    sweep(f + from / 128, end, step, undo);
  }
}

NOINLINE void basis_from_powers(vec *f, uint32_t from, uint32_t bits) {
  for (uint32_t i = 0; i < TOP_PASS_COUNT; i++) run_long_pass(f, from, bits, top_pass(i), false);
  run_bit_passes(f, from, bits, false);
  for (uint32_t i = 0; i < UPPER_PASS_COUNT; i++)
    run_long_pass(f, from, bits, upper_byte_pass(i), false);
  run_short_passes(f, from, bits, false);
}

NOINLINE void basis_to_powers(vec *f, uint32_t bits) {
  run_short_passes(f, 0, bits, true);
  for (uint32_t i = UPPER_PASS_COUNT; i-- > 0;) run_long_pass(f, 0, bits, upper_byte_pass(i), true);
  run_bit_passes(f, 0, bits, true);
  for (uint32_t i = TOP_PASS_COUNT; i-- > 0;) run_long_pass(f, 0, bits, top_pass(i), true);
  if (bits > 65536) bits_add(f, 1, f, 65536, bits - 65536); /* s_16 = x^65536 + x */
}
