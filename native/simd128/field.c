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

/* *a + *b, where a null pointer counts as zero. */
INLINE vec plane_of(const gf256 *a, const gf256 *b, uint32_t i) {
  const vec first = a ? ((const vec *)a)[i] : vec_zero();
  return b ? vec_xor(first, ((const vec *)b)[i]) : first;
}

/* *out = *addend + *other + (*a + *extra) b. All but out, a and b may be null.
 *
 * Each plane is stored as soon as it can be, and read back later. Engines have about fourteen
 * vector registers, and spill more than that if they are left to choose. */
INLINE void multiply_add(gf256 *out, const gf256 *addend, const gf256 *other, const gf256 *a,
                         const gf256 *extra, const gf256_multiplier *b) {
  vec *planes = (vec *)out;
  gf16 low, high;
  UNROLL for (uint32_t i = 0; i < 4; i++) low.planes[i] = plane_of(a, extra, i);
  const gf16 shared = gf16_multiply(low, b->low);
  UNROLL for (uint32_t i = 0; i < 8; i++) {
    planes[i] = vec_xor(shared.planes[i % 4], plane_of(addend, other, i));
  }

  UNROLL for (uint32_t i = 0; i < 4; i++) high.planes[i] = plane_of(a, extra, 4 + i);
  const gf16 second = gf16_multiply(high, b->high_times_c);
  UNROLL for (uint32_t i = 0; i < 4; i++) vec_add_to(&planes[i], second.planes[i]);

  const gf16 third = gf16_multiply(gf16_add(high, extra ? low : a->low), b->sum);
  UNROLL for (uint32_t i = 0; i < 4; i++) vec_add_to(&planes[4 + i], third.planes[i]);
}

NOINLINE void field_add(void *out, const void *a, const void *b, uint32_t bytes) {
  CHECKER_REQUIRE(bytes % sizeof(gf256) == 0);
  vec *sum = out;
  for (const vec *x = a, *y = b; bytes > 0; bytes -= sizeof(gf256), sum += 8, x += 8, y += 8) {
    UNROLL for (uint32_t i = 0; i < 8; i++) sum[i] = vec_xor(x[i], y[i]);
  }
}

INLINE void prepare(gf256_multiplier *out, gf16 low, gf16 high) {
  const gf16 times_c = gf16_times_norm(high);
  UNROLL for (uint32_t i = 0; i < 4; i++) {
    out->low.planes[i] = low.planes[i];
    out->high_times_c.planes[i] = times_c.planes[i];
    out->sum.planes[i] = vec_xor(low.planes[i], high.planes[i]);
  }
}

NOINLINE void gf256_prepare(gf256_multiplier *out, const gf256 *b) {
  prepare(out, b->low, b->high);
}

NOINLINE void gf65536_prepare(gf65536_multiplier *out, const gf65536 *b,
                              const gf256_multiplier *c) {
  gf256 part;
  gf256_multiply_add(&part, &FIELD_ZERO->low, &b->high, c);
  gf256_prepare(&out->low, &b->low);
  prepare(&out->sum, gf16_add(b->low.low, b->high.low), gf16_add(b->low.high, b->high.high));
  gf256_prepare(&out->high_times_c, &part);
}

NOINLINE void gf256_multiply_add(gf256 *out, const gf256 *addend, const gf256 *a,
                                 const gf256_multiplier *b) {
  __builtin_assume(addend && a);
  multiply_add(out, addend, NULL, a, NULL, b);
}

NOINLINE void gf65536_multiply_add(gf65536 *out, const gf65536 *addend, const gf65536 *a,
                                   const gf65536_multiplier *b) {
  __builtin_assume(addend && a);
  gf256 room, *shared = &room;
  __asm__("" : "+r"(shared));
  __builtin_assume(shared);
  multiply_add(shared, NULL, NULL, &a->low, NULL, &b->low);
  multiply_add(&out->low, &addend->low, shared, &a->high, NULL, &b->high_times_c);
  multiply_add(&out->high, &addend->high, shared, &a->low, &a->high, &b->sum);
}

static gf65536 zero;
const gf65536 *const FIELD_ZERO = &zero;
