#include "simd128/fft.h"

#include "simd128/twiddles.h"

/* a (z^2 + z), which is a v_1. */
INLINE gf16 times_v1(gf16 a) {
  const vec *p = a.planes;
  const vec odd = vec_xor(p[1], p[3]), even = vec_xor(p[0], p[2]);
  return (gf16){{vec_xor(p[2], p[3]), even, vec_xor(odd, p[0]), vec_xor(p[1], p[2])}};
}

/* Depths 1 to 4, on sixteen vectors that lie `stride` apart. They set s_(k-1) = z^2 + z and
 * s_(k-2) = z, split on s_(k-3) = z^3 + z, and set s_(k-4) to u in one branch and u + z^2 + z in
 * the other. */
INLINE void enter_field(gf65536 *out, const vec *f, uint32_t stride) {
  gf16 g[4];
  UNROLL for (uint32_t i = 0; i < 4; i++) {
    const vec *p = f + i * stride;
    const vec second = p[8 * stride], third = p[12 * stride];
    g[i] = (gf16){{p[0], vec_xor(p[4 * stride], second), vec_xor(second, third), third}};
  }
  out->low.high = gf16_add(g[1], gf16_times_norm(g[3]));
  out->high.high = gf16_add(g[3], out->low.high);
  out->low.low = gf16_add(g[0], gf16_times_norm(g[2]));
  out->high.low = gf16_add(gf16_add(g[2], out->low.low), times_v1(out->high.high));
}

INLINE void leave_field(vec *f, uint32_t stride, const gf65536 *a) {
  gf16 g[4];
  g[3] = gf16_add(a->high.high, a->low.high);
  g[1] = gf16_add(a->low.high, gf16_times_norm(g[3]));
  g[2] = gf16_add(gf16_add(a->high.low, a->low.low), times_v1(a->high.high));
  g[0] = gf16_add(a->low.low, gf16_times_norm(g[2]));
  UNROLL for (uint32_t i = 0; i < 4; i++) {
    vec *p = f + i * stride;
    const vec second = vec_xor(g[i].planes[2], g[i].planes[3]);
    p[0] = g[i].planes[0];
    p[4 * stride] = vec_xor(g[i].planes[1], second);
    p[8 * stride] = second;
    p[12 * stride] = g[i].planes[3];
  }
}

/* Exchanges a constant lane bit between neighbouring runs of `run` vectors. */
INLINE void exchange_runs(vec *v, const vec *end, uint32_t run, uint32_t bit) {
  for (; v < end; v += run) {
    for (const vec *stop = v + run; v < stop; v += 4) {
      UNROLL for (uint32_t i = 0; i < 4; i++) {
        vec a = v[i], b = v[run + i];
        vec_exchange(&a, &b, bit);
        v[i] = a;
        v[run + i] = b;
      }
    }
  }
}

/* Engines shift by a constant far faster than by a variable, hence one loop for each bit. */
static NOINLINE void exchange(uint32_t k, vec *values, uint32_t run, uint32_t bit) {
  UNROLL for (uint32_t constant = 0; constant < LANE_ADDRESS_BITS; constant++) {
    if (bit == constant) exchange_runs(values, values + (1u << k) / 128, run, constant);
  }
}

/* Trades the half of an element, which is the branch taken at depth 3, for the bit of depth 8. */
static NOINLINE void exchange_halves(uint32_t k, vec *values) {
  const uint32_t bit = k - FREE_DEPTH, distance = fft_distance(bit);
  if (bit < LANE_ADDRESS_BITS) {
    exchange(k, values, 8, bit);
    return;
  }
  for (uint32_t pair = 0; pair < fft_pairs(k); pair++) {
    vec *a = values + 16 * fft_lower(pair, distance) + 8, *b = a + 16 * distance - 8;
    UNROLL for (uint32_t i = 0; i < 8; i++) {
      const vec kept = a[i];
      a[i] = b[i];
      b[i] = kept;
    }
  }
}

static NOINLINE void layer(uint32_t k, vec *values, uint32_t depth, bool undo) {
  if (depth == FREE_DEPTH) return;
  const twiddles *table = twiddles_for(k);
  const uint32_t bit = k - depth, distance = fft_distance(bit), pairs = fft_pairs(k);
  if (!undo) exchange(k, values, 16, bit);
  for (uint32_t pair = 0; pair < pairs; pair++) {
    gf65536 *lo = (gf65536 *)values + fft_lower(pair, distance), *hi = lo + distance;
    if (undo) gf65536_add_to(hi, lo);
    if (depth < FREE_DEPTH) {
      const gf256 *t = &table->narrow[(depth - FIRST_DEPTH) * pairs + pair];
      gf256_add_product(&lo->low, &hi->low, t);
      gf256_add_product(&lo->high, &hi->high, t);
    } else {
      gf65536_add_product(lo, hi, &table->wide[(depth - FREE_DEPTH - 1) * pairs + pair]);
    }
    if (!undo) gf65536_add_to(hi, lo);
  }
  if (undo) exchange(k, values, 16, bit);
}

NOINLINE void fft_forward(uint32_t k, vec *values, const vec *f) {
  const uint32_t elements = 2 * fft_pairs(k);
  for (uint32_t i = 0; i < elements; i++) enter_field((gf65536 *)values + i, f + i, elements);
  exchange_halves(k, values);
  for (uint32_t depth = FIRST_DEPTH; depth < k; depth++) layer(k, values, depth, false);
  exchange(k, values, 16, 0);
}

NOINLINE void fft_backward(uint32_t k, vec *f, vec *values) {
  exchange(k, values, 16, 0);
  for (uint32_t depth = k; depth-- > FIRST_DEPTH;) layer(k, values, depth, true);
  exchange_halves(k, values);
  const uint32_t elements = 2 * fft_pairs(k);
  for (uint32_t i = 0; i < elements; i++) leave_field(f + i, elements, (gf65536 *)values + i);
}

static NOINLINE void add_element(gf65536 *sum, const gf65536 *a) { gf65536_add_to(sum, a); }

/* (a0 + a1 x)(b0 + b1 x) = a0 b0 + constant a1 b1 + ((a0 + a1)(b0 + b1) + a0 b0) x. */
NOINLINE void fft_add_product(uint32_t k, vec *sum_values, const vec *a_values,
                              const vec *b_values) {
  gf65536 *sum = (gf65536 *)sum_values;
  const gf65536 *a = (const gf65536 *)a_values, *b = (const gf65536 *)b_values;
  const fft_leaf *leaf = twiddles_for(k)->leaves;
  for (uint32_t pair = 0; pair < fft_pairs(k); pair++, leaf++, sum += 2, a += 2, b += 2) {
    gf65536_factor b0, b1;
    gf65536_prepare(&b0, &b[0], &leaf->c);
    gf65536_prepare(&b1, &b[1], &leaf->c);
    add_element(&sum[1], &sum[0]);
    gf65536_add_product(&sum[0], &a[0], &b0);
    add_element(&sum[1], &sum[0]);

    gf65536 part = {0};
    gf65536_add_product(&part, &a[1], &b1);
    gf65536_add_product(&sum[0], &part, &leaf->constant);

    part = a[0];
    add_element(&part, &a[1]);
    gf256_add_to(&b0.low, &b1.low);
    gf256_add_to(&b0.high_times_c, &b1.high_times_c);
    gf256_add_to(&b0.sum, &b1.sum);
    gf65536_add_product(&sum[1], &part, &b0);
  }
}
