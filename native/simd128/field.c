#include "simd128/field.h"

/* Not itself constant, so that its zeros take no room in the binary. */
static gf65536 zero;
const gf65536 *const FIELD_ZERO = &zero;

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

/* An operand of a product: the sum of the first `count` elements, which is a constant up to two. */
typedef struct {
  uint32_t count;
  const gf256 *terms[2];
} operand;

INLINE vec plane_of(operand a, uint32_t plane) {
  vec sum = vec_zero();
  UNROLL for (uint32_t i = 0; i < a.count; i++) vec_add_to(&sum, ((const vec *)a.terms[i])[plane]);
  return sum;
}

INLINE gf16 half_of(operand a, uint32_t half) {
  gf16 planes;
  UNROLL for (uint32_t i = 0; i < 4; i++) planes.planes[i] = plane_of(a, 4 * half + i);
  return planes;
}

/* *out = addend + a b, by the three products of field.h.
 *
 * Each plane is stored as soon as it can be, and read back later. Engines have about fourteen
 * vector registers on x86, and lose more time than that if they are left to choose what to spill.
 */
INLINE void multiply_add(gf256 *out, operand addend, operand a, const gf256_multiplier *b) {
  vec *planes = (vec *)out;
  const gf16 low = half_of(a, 0), shared = gf16_multiply(low, b->low);
  UNROLL for (uint32_t i = 0; i < 8; i++) {
    planes[i] = vec_xor(shared.planes[i % 4], plane_of(addend, i));
  }

  const gf16 high = half_of(a, 1), second = gf16_multiply(high, b->high_times_c);
  UNROLL for (uint32_t i = 0; i < 4; i++) vec_add_to(&planes[i], second.planes[i]);

  /* Reading a lone term again is cheaper than keeping it. */
  const gf16 third = gf16_multiply(gf16_add(high, a.count == 1 ? half_of(a, 0) : low), b->sum);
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
  multiply_add(out, (operand){1, {addend}}, (operand){1, {a}}, b);
}

NOINLINE void gf65536_multiply_add(gf65536 *out, const gf65536 *addend, const gf65536 *a,
                                   const gf65536_multiplier *b) {
  gf256 room, *shared = &room;
  __asm__("" : "+r"(shared)); /* keeps it in memory */
  multiply_add(shared, (operand){0}, (operand){1, {&a->low}}, &b->low);
  multiply_add(&out->low, (operand){2, {&addend->low, shared}}, (operand){1, {&a->high}},
               &b->high_times_c);
  multiply_add(&out->high, (operand){2, {&addend->high, shared}}, (operand){2, {&a->low, &a->high}},
               &b->sum);
}
