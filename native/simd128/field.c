#include "simd128/field.h"

/* Multiplication by b is a Toeplitz matrix, once the constant term is counted last. */
INLINE gf16 gf16_multiply(gf16 a, gf16 b) {
  const vec *p = b.planes;
  const vec diagonals[7] = {
      vec_xor(p[1], p[2]), vec_xor(p[2], p[3]), vec_xor(p[3], p[0]), p[1], p[2], p[3], p[0]};
  gf16 product;
  UNROLL for (uint32_t row = 0; row < 4; row++) {
    vec sum = vec_zero();
    UNROLL for (uint32_t i = 0; i < 4; i++) {
      vec_add_to(&sum, vec_and(a.planes[i], diagonals[3 + row - i]));
    }
    product.planes[(row + 1) % 4] = sum;
  }
  return product;
}

NOINLINE void gf256_add_product(gf256 *sum, const gf256 *a, const gf256 *b) {
  const gf16 highs = gf16_multiply(a->high, b->high);
  sum->low = gf16_add(sum->low, gf16_times_norm(highs));
  const gf16 lows = gf16_multiply(a->low, b->low);
  sum->low = gf16_add(sum->low, lows);
  sum->high = gf16_add(sum->high, lows);
  const gf16 sums = gf16_multiply(gf16_add(a->low, a->high), gf16_add(b->low, b->high));
  sum->high = gf16_add(sum->high, sums);
}

NOINLINE void gf65536_prepare(gf65536_factor *out, const gf65536 *a, const gf256 *c) {
  *out = (gf65536_factor){.low = a->low, .sum = a->low};
  gf256_add_to(&out->sum, &a->high);
  gf256_add_product(&out->high_times_c, &a->high, c);
}

NOINLINE void gf65536_add_product(gf65536 *sum, const gf65536 *a, const gf65536_factor *b) {
  gf256 halves = a->low;
  gf256_add_to(&halves, &a->high);
  /* Both halves of the sum take the product of the low halves: it reaches the high one between two
   * additions of the low one. */
  gf256_add_to(&sum->high, &sum->low);
  gf256_add_product(&sum->low, &a->low, &b->low);
  gf256_add_to(&sum->high, &sum->low);
  gf256_add_product(&sum->low, &a->high, &b->high_times_c);
  gf256_add_product(&sum->high, &halves, &b->sum);
}
