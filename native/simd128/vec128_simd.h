/* vec128.h on WebAssembly SIMD. Include that file instead. */
#pragma once

#include <wasm_simd128.h>

typedef v128_t vec;

INLINE vec vec_make(uint64_t low, uint64_t high) { return wasm_u64x2_make(low, high); }
INLINE uint64_t vec_low(vec a) { return wasm_u64x2_extract_lane(a, 0); }
INLINE uint64_t vec_high(vec a) { return wasm_u64x2_extract_lane(a, 1); }

/* The low halves of a and b, in that order; and their high halves. */
INLINE vec vec_lows(vec a, vec b) { return wasm_i64x2_shuffle(a, b, 0, 2); }
INLINE vec vec_highs(vec a, vec b) { return wasm_i64x2_shuffle(a, b, 1, 3); }

/* The high half of a, then the low half of b. */
INLINE vec vec_middle(vec a, vec b) { return wasm_i64x2_shuffle(a, b, 1, 2); }

INLINE vec vec_reverse_bytes(vec a) {
  return wasm_i8x16_shuffle(a, a, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

INLINE vec vec_splat8(uint32_t x) { return wasm_u8x16_splat((uint8_t)x); }
INLINE vec vec_splat32(uint32_t x) { return wasm_u32x4_splat(x); }

INLINE vec vec_and(vec a, vec b) { return wasm_v128_and(a, b); }
INLINE vec vec_or(vec a, vec b) { return wasm_v128_or(a, b); }
INLINE vec vec_xor(vec a, vec b) { return wasm_v128_xor(a, b); }
INLINE vec vec_and_not(vec a, vec b) { return wasm_v128_andnot(a, b); }

/* The same value, hidden from the compiler's habit of rewriting masks as slower selections. */
INLINE vec vec_opaque(vec a) {
  __asm__("" : "+r"(a));
  return a;
}

/* Lane by lane. */
INLINE vec vec_choose(vec mask, vec if_set, vec if_clear) {
  return wasm_v128_bitselect(if_set, if_clear, mask);
}

/* Shifts each half on its own, by less than 64. */
INLINE vec vec_shl64(vec a, uint32_t bits) { return wasm_i64x2_shl(a, bits); }
INLINE vec vec_shr64(vec a, uint32_t bits) { return wasm_u64x2_shr(a, bits); }

/* Ones in each byte, or each 32-bit word, where a and b agree. */
INLINE vec vec_equal8(vec a, vec b) { return wasm_i8x16_eq(a, b); }
INLINE vec vec_equal32(vec a, vec b) { return wasm_i32x4_eq(a, b); }

/* Replaces each byte i of `subsets`, which is below 16, by byte i of a table of unions: one whose
 * byte i is the OR of those among its bytes 1, 2, 4 and 8 that are bits of i. */
INLINE vec vec_unions(vec table, vec subsets) { return wasm_i8x16_swizzle(table, subsets); }

/* A rotation of rows, prepared once and applied to many. */
typedef struct {
  vec order;
  uint32_t shift;
} row_turn;

/* The turn after which bit i of a row is its former bit (i + bits) mod 112, for bits below 112; or,
 * unless `keep`, zero. */
INLINE row_turn row_turn_by(uint32_t bits, ct_mask keep) {
  const vec windows = wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 13, 14);
  vec bytes = wasm_i8x16_add(windows, vec_splat8(bits >> 3));
  bytes = wasm_u8x16_min(bytes, wasm_i8x16_sub(bytes, vec_splat8(14)));
  bytes = wasm_i8x16_sub(bytes, wasm_i8x16_gt(bytes, vec_splat8(6))); /* skip the spare byte */
  return (row_turn){vec_or(bytes, vec_splat32(~keep)), bits & 7};
}

INLINE vec row_apply(vec row, row_turn turn) {
  return vec_shr64(wasm_i8x16_swizzle(row, turn.order), turn.shift);
}
