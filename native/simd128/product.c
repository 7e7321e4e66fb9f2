#include "simd128/product.h"

#include "base/scratch.h"
#include "simd128/basis.h"
#include "simd128/bits.h"
#include "simd128/fft.h"

/* The transform of `size` bits is one FFT for each bit 2^k of the size, the largest first. The
 * product has `excess` more coefficients. */
typedef struct {
  uint32_t size, excess;
} shape;

/* Past this, another block is cheaper than the schoolbook product. */
enum { MAX_EXCESS = 256, MAX_SIZE = (2 << FFT_MAX_LOG) - BASIS_BLOCK_BITS };

static shape shape_for(uint32_t bits) {
  CHECKER_REQUIRE(bits >= 1 && bits <= PRODUCT_MAX_BITS);
  const uint32_t length = 2 * bits - 1, whole = length & (0u - BASIS_BLOCK_BITS);
  if (whole == MAX_SIZE || (whole > 0 && length - whole <= MAX_EXCESS)) {
    return (shape){whole, length - whole};
  }
  return (shape){whole + BASIS_BLOCK_BITS, 0};
}

static uint32_t top_log(uint32_t size) { return 31 - (uint32_t)__builtin_clz(size); }

/* Adds the first block of f, reduced modulo s_k + 1, to each later block of 2^k bits. There s_k is
 * one and every later s_j is zero, so two runs of coefficients are all that is left. */
static void add_residues(vec *f, uint32_t size) {
  const uint32_t first = 1u << top_log(size);
  for (uint32_t at = first; at < size;) {
    const uint32_t block = 1u << top_log(size - at);
    bits_add_vectors(f + at / 128, f, block / 128);
    bits_add_vectors(f + at / 128, f + block / 128, block / 128);
    at += block;
  }
}

static vec *top_of(uint32_t bits, const vec *a) {
  const uint32_t excess = shape_for(bits).excess;
  vec *top = bits_new(excess);
  bits_add(top, 0, a, bits - excess, excess);
  return top;
}

static vec *values_of(uint32_t bits, const vec *a) {
  const shape s = shape_for(bits);
  vec *values = scratch_take(s.size / 8);
  const size_t mark = scratch_mark();
  vec *f = memcpy(bits_new(s.size), a, bits_vectors(bits) * sizeof(vec));
  basis_from_powers(f, 0, bits);
  add_residues(f, s.size); /* the factor fits in the first block */
  for (uint32_t at = 0; at < s.size;) {
    const uint32_t k = top_log(s.size - at);
    fft_forward(k, values + at / 128, f + at / 128);
    at += 1u << k;
  }
  scratch_release(mark);
  return values;
}

spectrum product_transform(uint32_t bits, const vec *a) {
  vec *values = values_of(bits, a);
  return (spectrum){values, top_of(bits, a)};
}

multiplier product_prepare(uint32_t bits, const vec *b) {
  const shape s = shape_for(bits);
  const multiplier out = {scratch_take((s.size >> FFT_MIN_LOG) * sizeof(fft_multiplier)),
                          top_of(bits, b)};
  const size_t mark = scratch_mark();
  const vec *values = values_of(bits, b);
  for (uint32_t at = 0; at < s.size;) {
    const uint32_t k = top_log(s.size - at);
    fft_prepare(k, out.values + (at >> FFT_MIN_LOG), values + at / 128);
    at += 1u << k;
  }
  scratch_release(mark);
  return out;
}

/* Adds the top `bits` coefficients of a b to top, for factors of that length: the sum, over the
 * ones a_(bits-1-i) of a, of b shifted down by i. */
static void add_top_product(uint32_t bits, vec *top, const vec *a, const vec *b) {
  for (uint32_t v = 0; 128 * v < bits; v++) {
    vec sum = top[v];
    for (uint32_t i = 0; 128 * v + i < bits; i++) {
      const uint32_t at = bits - 1 - i;
      const ct_mask set = ct_from_bit((uint32_t)((const uint8_t *)a)[at / 8] >> at % 8);
      vec_add_to(&sum, vec_and(bits_load(b, 128 * v + i), vec_splat32(set)));
    }
    top[v] = sum;
  }
}

/* Turns residues, followed by the known top coefficients, into the polynomial that has them. Write
 * it as r + (s_k + 1) g, with r the first residue: those of g follow from the others and r. */
static void join_residues(vec *f, uint32_t size, uint32_t excess) {
  if (size == 0) return;
  const uint32_t first = 1u << top_log(size);
  add_residues(f, size);
  join_residues(f + first / 128, size - first, excess);
  bits_add_vectors(f, f + first / 128, bits_vectors(size - first + excess));
}

vec *product_dot(uint32_t bits, const spectrum *a, const multiplier *b, uint32_t terms) {
  CHECKER_REQUIRE(terms >= 1 && terms <= PRODUCT_MAX_TERMS);
  const shape s = shape_for(bits);
  vec *f = bits_new(s.size + BASIS_BLOCK_BITS);
  for (uint32_t i = 0; i < terms; i++) {
    add_top_product(s.excess, f + s.size / 128, a[i].top, b[i].top);
  }
  basis_from_powers(f, s.size, s.size + s.excess);

  for (uint32_t at = 0; at < s.size;) {
    const uint32_t k = top_log(s.size - at);
    const size_t mark = scratch_mark();
    const vec *values[PRODUCT_MAX_TERMS];
    const fft_multiplier *multipliers[PRODUCT_MAX_TERMS];
    for (uint32_t i = 0; i < terms; i++) {
      values[i] = a[i].values + at / 128;
      multipliers[i] = b[i].values + (at >> FFT_MIN_LOG);
    }
    vec *sum = scratch_take((1u << k) / 8);
    fft_dot(k, sum, values, multipliers, terms);
    fft_backward(k, f + at / 128, sum);
    scratch_release(mark);
    at += 1u << k;
  }
  join_residues(f, s.size, s.excess);
  basis_to_powers(f, 2 * bits - 1);
  return f;
}
