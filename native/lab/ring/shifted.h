/* Rotations that cost nothing, for code in which positions may steer addresses.
 *
 * Keep a polynomial twice over, in eight copies shifted by 0 to 7 bits, and every rotation of it
 * starts at some byte of some copy. */
#pragma once

#include "core/poly.h"

typedef struct {
  uint32_t r;
  uint32_t stride; /* bytes from one copy to the next */
  uint8_t *bytes;  /* eight copies of each polynomial, and then one copy's length of zeros */
} shifted;

/* Room for some polynomials, all zero, in new scratch memory. */
shifted shifted_new(uint32_t r, uint32_t polynomials);

/* Where in `bytes` the rotation of polynomial `index` starts whose bit j is its bit (j + k) mod r,
 * for k from 0 to r. What follows the rotation's r bits is meaningless. */
static inline uint32_t shifted_offset(const shifted *s, uint32_t index, uint32_t k) {
  return (8 * index + k % 8) * s->stride + k / 8;
}

void shifted_set(const shifted *s, uint32_t index, const vec *a);

/* Toggles one coefficient. */
void shifted_toggle(const shifted *s, uint32_t index, uint32_t position);

/* For two polynomials h0 and h1, adds e0 h0 + e1 h1 to the sum. e lists positions below 2r. */
void shifted_add_syndrome(const shifted *h, vec *sum, const uint32_t *e, uint32_t count);
