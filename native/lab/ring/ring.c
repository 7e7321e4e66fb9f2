#include "lab/ring/ring.h"

#include "lab/ring/sparse.h"
#include "simd128/bits.h"

uint32_t lab_bytes(uint32_t r) { return poly_bytes(r); }

void lab_add(uint32_t r, uint8_t *sum, const uint8_t *a, const uint8_t *b) {
  vec *value = poly_decode(r, a);
  poly_add(r, value, value, poly_decode(r, b));
  poly_encode(r, sum, value);
}

void lab_multiply(uint32_t r, uint8_t *product, const uint8_t *a, const uint8_t *b) {
  vec *value = poly_decode(r, a);
  poly_multiply(r, value, value, poly_decode(r, b));
  poly_encode(r, product, value);
}

void lab_multiply_sparse(uint32_t r, uint32_t count, uint8_t *product, const uint8_t *a,
                         const uint32_t *positions) {
  /* a x^k is the r bits that start at bit r - k of two copies of a. */
  const vec *twice = bits_repeat(poly_decode(r, a), r, 2 * r);
  vec *sum = poly_new(r);
  for (uint32_t i = 0; i < count; i++) bits_add(sum, 0, twice, r - positions[i], r);
  poly_encode(r, product, sum);
}

void lab_square(uint32_t r, uint32_t k, uint8_t *power, const uint8_t *a) {
  vec *value = poly_decode(r, a);
  poly_square_times(r, value, value, k);
  poly_encode(r, power, value);
}

uint32_t lab_weight(uint32_t r, const uint8_t *a) { return poly_weight(r, bits_from_bytes(a, r)); }

void lab_positions(uint32_t r, uint32_t blocks, uint32_t weight, uint32_t *positions,
                   const uint8_t *a) {
  (void)weight; /* it only sizes the list */
  for (uint32_t b = 0; b < blocks; b++) {
    positions += sparse_list(r, positions, poly_decode(r, a + b * poly_bytes(r)), b * r);
  }
}
