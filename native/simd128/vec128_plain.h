/* vec128.h in plain C: the twin of vec128_simd.h, which documents each operation. */
#pragma once

typedef struct {
  uint64_t low, high;
} vec;

INLINE vec vec_make(uint64_t low, uint64_t high) { return (vec){low, high}; }
INLINE uint64_t vec_low(vec a) { return a.low; }
INLINE uint64_t vec_high(vec a) { return a.high; }
INLINE vec vec_lows(vec a, vec b) { return (vec){a.low, b.low}; }
INLINE vec vec_highs(vec a, vec b) { return (vec){a.high, b.high}; }
INLINE vec vec_middle(vec a, vec b) { return (vec){a.high, b.low}; }

INLINE vec vec_reverse_bytes(vec a) {
  return (vec){__builtin_bswap64(a.high), __builtin_bswap64(a.low)};
}

INLINE vec vec_splat8(uint32_t x) {
  const uint64_t half = (x & 0xff) * UINT64_C(0x0101010101010101);
  return (vec){half, half};
}

INLINE vec vec_splat32(uint32_t x) {
  const uint64_t half = (uint64_t)x << 32 | x;
  return (vec){half, half};
}

INLINE vec vec_and(vec a, vec b) { return (vec){a.low & b.low, a.high & b.high}; }
INLINE vec vec_or(vec a, vec b) { return (vec){a.low | b.low, a.high | b.high}; }
INLINE vec vec_xor(vec a, vec b) { return (vec){a.low ^ b.low, a.high ^ b.high}; }
INLINE vec vec_and_not(vec a, vec b) { return (vec){a.low & ~b.low, a.high & ~b.high}; }

INLINE vec vec_opaque(vec a) { return a; }

INLINE vec vec_choose(vec mask, vec if_set, vec if_clear) {
  return vec_xor(if_clear, vec_and(mask, vec_xor(if_set, if_clear)));
}

INLINE vec vec_shl64(vec a, uint32_t bits) { return (vec){a.low << bits, a.high << bits}; }
INLINE vec vec_shr64(vec a, uint32_t bits) { return (vec){a.low >> bits, a.high >> bits}; }

/* Ones in each field of x that is zero. `tops` marks the top bit of every field. */
INLINE uint64_t word_zero_fields(uint64_t x, uint64_t tops, uint32_t width) {
  const uint64_t zero = ~(((x & ~tops) + ~tops) | x) & tops;
  return zero | (zero - (zero >> (width - 1)));
}

INLINE vec vec_equal_fields(vec a, vec b, uint64_t tops, uint32_t width) {
  return (vec){word_zero_fields(a.low ^ b.low, tops, width),
               word_zero_fields(a.high ^ b.high, tops, width)};
}

INLINE vec vec_equal8(vec a, vec b) { return vec_equal_fields(a, b, 0x8080808080808080, 8); }
INLINE vec vec_equal32(vec a, vec b) { return vec_equal_fields(a, b, 0x8000000080000000, 32); }

INLINE vec vec_unions(vec table, vec subsets) {
  const uint64_t members[4] = {table.low >> 8, table.low >> 16, table.low >> 32, table.high};
  vec unions = {0, 0};
  UNROLL for (uint32_t i = 0; i < 4; i++) {
    const vec present = vec_and(vec_shr64(subsets, i), vec_splat8(1));
    const uint64_t member = members[i] & 0xff;
    unions = vec_or(unions, (vec){present.low * member, present.high * member});
  }
  return unions;
}

typedef struct {
  uint64_t swap, keep;
  uint32_t shift;
} row_turn;

INLINE row_turn row_turn_by(uint32_t bits, ct_mask keep) {
  return (row_turn){ct_widen(~ct_less(bits, ROW_HALF_BITS)), ct_widen(keep) >> 8,
                    ct_wrap(bits, ROW_HALF_BITS)};
}

INLINE vec row_apply(vec row, row_turn turn) {
  const uint64_t swapped = (row.low ^ row.high) & turn.swap;
  const uint64_t low = (row.low ^ swapped) & turn.keep, high = (row.high ^ swapped) & turn.keep;
  const uint32_t back = ROW_HALF_BITS - turn.shift;
  return (vec){low >> turn.shift | high << back, high >> turn.shift | low << back};
}
