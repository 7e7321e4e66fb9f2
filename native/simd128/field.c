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

INLINE void accumulate(gf16 *sum, gf16 a) { *sum = gf16_add(*sum, a); }

/* Adds (a + extra) b to *sum and to *other, by Karatsuba. `extra` and `other` may be null. */
INLINE void add_product(gf256 *sum, gf256 *other, const gf256 *a, const gf256 *extra,
                        const gf256 *b) {
  const gf16 high = extra ? gf16_add(a->high, extra->high) : a->high;
  const gf16 highs = gf16_times_norm(gf16_multiply(high, b->high));
  accumulate(&sum->low, highs);
  if (other) accumulate(&other->low, highs);

  const gf16 low = extra ? gf16_add(a->low, extra->low) : a->low;
  const gf16 lows = gf16_multiply(low, b->low);
  accumulate(&sum->low, lows);
  if (other) accumulate(&other->low, lows);

  const gf16 both = gf16_add(low, extra ? high : a->high);
  const gf16 cross = gf16_add(lows, gf16_multiply(both, gf16_add(b->low, b->high)));
  accumulate(&sum->high, cross);
  if (other) accumulate(&other->high, cross);
}

NOINLINE void field_add(void *out, const void *a, const void *b, uint32_t bytes) {
  CHECKER_REQUIRE(bytes % sizeof(gf256) == 0);
  vec *sum = out;
  for (const vec *x = a, *y = b; bytes > 0; bytes -= sizeof(gf256), sum += 8, x += 8, y += 8) {
    UNROLL for (uint32_t i = 0; i < 8; i++) sum[i] = vec_xor(x[i], y[i]);
  }
}

NOINLINE void gf256_add_product(gf256 *sum, const gf256 *a, const gf256 *b) {
  add_product(sum, NULL, a, NULL, b);
}

NOINLINE void gf65536_prepare(gf65536_factor *out, const gf65536 *a, const gf256 *c) {
  const vec *in = (const vec *)a;
  vec *planes = (vec *)out;
  UNROLL for (uint32_t i = 0; i < 8; i++) {
    planes[i] = in[i];
    planes[8 + i] = vec_zero();
    planes[16 + i] = vec_xor(in[i], in[8 + i]);
  }
  gf256_add_product(&out->high_times_c, &a->high, c);
}

NOINLINE void gf65536_add_product(gf65536 *sum, const gf65536 *a, const gf65536_factor *b) {
  add_product(&sum->low, &sum->high, &a->low, NULL, &b->low);
  add_product(&sum->low, NULL, &a->high, NULL, &b->high_times_c);
  add_product(&sum->high, NULL, &a->low, &a->high, &b->sum);
}
