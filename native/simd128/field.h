/* Arithmetic in a tower of binary fields, on 128 elements at once.
 *
 * The elements are bit-sliced: each has one lane, and a "plane" is the vector that holds one bit of
 * all of them. So AND and XOR on planes do for every element what they would do for one.
 *
 *   GF(16)   = GF(2)[z]   / (z^4 + z + 1)         4 planes
 *   GF(256)  = GF(16)[u]  / (u^2 + u + z^3 + z)   8 planes, the coefficient of u last
 *   GF(2^16) = GF(256)[y] / (y^2 + y + c)        16 planes, the coefficient of y last
 *
 * The last c may differ from lane to lane. It must have trace one.
 *
 * Both upper floors multiply in the same way. With y^2 = y + c,
 *
 *   (a0 + a1 y)(b0 + b1 y) = (a0 b0 + a1 (c b1)) + (a0 b0 + (a0 + a1)(b0 + b1)) y,
 *
 * which is three products in the field below. A "multiplier" holds b0, c b1 and b0 + b1 ready.
 * Unless a function says otherwise, outputs must not overlap inputs. */
#pragma once

#include "simd128/vec128.h"

typedef struct {
  vec planes[4];
} gf16;

typedef struct {
  gf16 low, high;
} gf256;

typedef struct {
  gf256 low, high;
} gf65536;

typedef struct {
  gf16 low, high_times_c, sum;
} gf256_multiplier;

typedef struct {
  gf256_multiplier low, high_times_c, sum;
} gf65536_multiplier;

INLINE gf16 gf16_add(gf16 a, gf16 b) {
  UNROLL for (uint32_t i = 0; i < 4; i++) vec_add_to(&a.planes[i], b.planes[i]);
  return a;
}

/* a (z^3 + z). */
INLINE gf16 gf16_times_norm(gf16 a) {
  const vec *p = a.planes;
  const vec odd = vec_xor(p[1], p[3]), even = vec_xor(p[0], p[2]);
  return (gf16){{odd, vec_xor(odd, even), vec_xor(odd, p[2]), vec_xor(even, p[3])}};
}

/* out = a + b, over a whole number of gf256. out may be a. */
void field_add(void *out, const void *a, const void *b, uint32_t bytes);

/* Turns an element into a multiplier. */
void gf256_prepare(gf256_multiplier *out, const gf256 *b);

/* The same, given the c of each lane's field. */
void gf65536_prepare(gf65536_multiplier *out, const gf65536 *b, const gf256_multiplier *c);

/* *out = *addend + a b. out may be the addend. */
void gf256_multiply_add(gf256 *out, const gf256 *addend, const gf256 *a, const gf256_multiplier *b);

void gf65536_multiply_add(gf65536 *out, const gf65536 *addend, const gf65536 *a,
                          const gf65536_multiplier *b);

/* The addend of a plain product. */
extern const gf65536 *const FIELD_ZERO;
