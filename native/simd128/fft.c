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

/* What joins two neighbouring runs of vectors: an exchange, after or before a butterfly's sum. */
typedef enum { EXCHANGE, ADD_THEN_EXCHANGE, EXCHANGE_THEN_ADD } joint;

INLINE void join_runs(vec *v, const vec *end, uint32_t run, joint kind, uint32_t bit) {
  for (; v < end; v += run) {
    for (vec *stop = v + run, *w = stop; v != stop; v += 4, w += 4) {
      UNROLL for (uint32_t i = 0; i < 4; i++) {
        vec a = v[i], b = w[i];
        if (kind == ADD_THEN_EXCHANGE) b = vec_opaque(vec_xor(a, b));
        vec_exchange(&a, &b, bit);
        if (kind == EXCHANGE_THEN_ADD) vec_add_to(&b, a);
        v[i] = a;
        w[i] = b;
      }
    }
  }
}

/* Engines shift by a constant far faster than by a variable, hence one loop for each bit. */
INLINE void join(uint32_t k, vec *values, uint32_t run, joint kind, uint32_t bit) {
  UNROLL for (uint32_t constant = kind == EXCHANGE ? FFT_MIN_LOG - FREE_DEPTH : 0;
              constant < LANE_ADDRESS_BITS; constant++) {
    if (bit == constant) join_runs(values, values + (1u << k) / 128, run, kind, constant);
  }
}

/* The second kind of exchange in twiddles.h: the halves of each gf65536 with address bit k - 8. */
static NOINLINE void exchange_halves(uint32_t k, vec *values) {
  const uint32_t bit = k - FREE_DEPTH, distance = fft_distance(k, FREE_DEPTH);
  if (bit < LANE_ADDRESS_BITS) {
    join(k, values, 8, EXCHANGE, bit);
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

/* The first half of a layer's butterflies, lo += t hi, which is its own inverse. */
static NOINLINE void twist(uint32_t k, vec *values, uint32_t depth, const twiddles *table) {
  const uint32_t distance = fft_distance(k, depth), pairs = fft_pairs(k);
  for (uint32_t pair = 0; pair < pairs; pair++) {
    gf65536 *lo = (gf65536 *)values + fft_lower(pair, distance), *hi = lo + distance;
    if (depth < FREE_DEPTH) {
      const gf256_multiplier *t = &table->narrow[(depth - FIRST_DEPTH) * pairs + pair];
      gf256_multiply_add(&lo->low, &lo->low, &hi->low, t);
      gf256_multiply_add(&lo->high, &lo->high, &hi->high, t);
    } else {
      gf65536_multiply_add(lo, lo, hi, &table->wide[(depth - FREE_DEPTH - 1) * pairs + pair]);
    }
  }
}

/* The second half, hi += lo, and in the same pass the exchange, if any, that the next layer needs.
 */
static NOINLINE void split(uint32_t k, vec *values, uint32_t depth, bool undo) {
  const uint32_t next_bit = k - depth - (depth + 1 == FREE_DEPTH ? 2 : 1);
  const uint32_t run = 16 * fft_distance(k, depth);
  if (next_bit >= LANE_ADDRESS_BITS) {
    for (vec *lo = values; lo < values + (1u << k) / 128; lo += 2 * run) {
      field_add(lo + run, lo + run, lo, run * sizeof(vec));
    }
  } else if (undo) {
    join(k, values, run, EXCHANGE_THEN_ADD, next_bit);
  } else {
    join(k, values, run, ADD_THEN_EXCHANGE, next_bit);
  }
}

NOINLINE void fft_forward(uint32_t k, vec *values, const vec *f) {
  const twiddles *table = twiddles_for(k);
  const uint32_t elements = 2 * fft_pairs(k);
  for (uint32_t i = 0; i < elements; i++) enter_field((gf65536 *)values + i, f + i, elements);
  exchange_halves(k, values);
  for (uint32_t depth = FIRST_DEPTH; depth < k; depth++) {
    if (depth == FREE_DEPTH) continue;
    twist(k, values, depth, table);
    split(k, values, depth, false);
  }
}

NOINLINE void fft_backward(uint32_t k, vec *f, vec *values) {
  const twiddles *table = twiddles_for(k);
  for (uint32_t depth = k; depth-- > FIRST_DEPTH;) {
    if (depth == FREE_DEPTH) continue;
    split(k, values, depth, true);
    twist(k, values, depth, table);
  }
  exchange_halves(k, values);
  const uint32_t elements = 2 * fft_pairs(k);
  for (uint32_t i = 0; i < elements; i++) leave_field(f + i, elements, (gf65536 *)values + i);
}

NOINLINE void fft_prepare(uint32_t k, fft_multiplier *out, const vec *values) {
  const uint32_t distance = fft_distance(k, k);
  const fft_leaf *leaf = twiddles_for(k)->leaves;
  for (uint32_t pair = 0; pair < fft_pairs(k); pair++, leaf++, out++) {
    const gf65536 *b0 = (const gf65536 *)values + fft_lower(pair, distance), *b1 = b0 + distance;
    gf65536 part;
    gf65536_prepare(&out->low, b0, &leaf->c);
    gf65536_multiply_add(&part, FIELD_ZERO, b1, &leaf->constant);
    gf65536_prepare(&out->high_times_c, &part, &leaf->c);
    field_add(&part, b0, b1, sizeof part);
    gf65536_prepare(&out->sum, &part, &leaf->c);
  }
}

NOINLINE void fft_dot(uint32_t k, vec *out, const vec *const a[], const fft_multiplier *const b[],
                      uint32_t terms) {
  const uint32_t distance = fft_distance(k, k);
  for (uint32_t pair = 0; pair < fft_pairs(k); pair++) {
    const uint32_t lower = fft_lower(pair, distance);
    gf65536 *out0 = (gf65536 *)out + lower, *out1 = out0 + distance;
    /* The products that both coefficients share are summed in out0. */
    for (uint32_t i = 0; i < terms; i++) {
      const gf65536 *a0 = (const gf65536 *)a[i] + lower;
      gf65536_multiply_add(out0, i ? out0 : FIELD_ZERO, a0, &b[i][pair].low);
    }
    for (uint32_t i = 0; i < terms; i++) {
      const gf65536 *a0 = (const gf65536 *)a[i] + lower;
      gf65536 both;
      field_add(&both, a0, a0 + distance, sizeof both);
      gf65536_multiply_add(out1, i ? out1 : out0, &both, &b[i][pair].sum);
    }
    for (uint32_t i = 0; i < terms; i++) {
      const gf65536 *a1 = (const gf65536 *)a[i] + lower + distance;
      gf65536_multiply_add(out0, out0, a1, &b[i][pair].high_times_c);
    }
  }
}
