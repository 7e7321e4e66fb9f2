#include "lab/ring/shifted.h"

#include "base/scratch.h"
#include "lab/ring/sparse.h"

/* The vectors of a sum that stay in registers. */
enum { STRIPE = 8 };

shifted shifted_new(uint32_t r, uint32_t polynomials) {
  const uint32_t stride = (2 * bits_vectors(r) + STRIPE) * (uint32_t)sizeof(vec);
  return (shifted){r, stride, scratch_take_zeroed((8 * polynomials + 1) * stride)};
}

NOINLINE void shifted_set(const shifted *s, uint32_t index, const vec *a) {
  const uint32_t r = s->r, stride = s->stride, vectors = bits_vectors(r);
  uint8_t *copy = s->bytes + shifted_offset(s, index, 0);

  /* The second round of a begins inside byte r / 8, since r is odd. */
  sparse_copy(r, (vec *)copy, a);
  const uint8_t *bytes = (const uint8_t *)a;
  uint8_t *seam = copy + r / 8;
  *seam = (uint8_t)(bytes[r / 8] | bytes[0] << r % 8);
  for (uint32_t v = 0; v < vectors; v++) {
    vec_store(seam + 1 + v * sizeof(vec), bits_load(a + v, 8 - r % 8));
  }

  for (const uint8_t *end = copy + bits_vectors(2 * r) * sizeof(vec); copy < end;
       copy += sizeof(vec)) {
    const vec here = vec_load(copy), next = vec_load(copy + 1);
    UNROLL for (uint32_t shift = 1; shift < 8; shift++) {
      vec_store(copy + shift * stride, vec_or(vec_shr64(here, shift), vec_shl64(next, 8 - shift)));
    }
  }
}

void shifted_toggle(const shifted *s, uint32_t index, uint32_t position) {
  for (uint32_t shift = 0; shift < 8; shift++) {
    vec *copy = (vec *)(s->bytes + shifted_offset(s, index, shift));
    for (uint32_t bit = position; bit < 2 * s->r; bit += s->r) {
      if (bit >= shift) sparse_toggle(copy, bit - shift);
    }
  }
}

NOINLINE void shifted_add_syndrome(const shifted *h, vec *sum, const uint32_t *e, uint32_t count) {
  const size_t mark = scratch_mark();
  const shifted s = *h;
  const uint32_t r = s.r, vectors = bits_vectors(r);
  uint32_t *offsets = scratch_take(count * sizeof *offsets);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t block = e[i] >= r;
    offsets[i] = shifted_offset(&s, block, (block + 1) * r - e[i]);
  }
  for (uint32_t v = 0; v < vectors; v += STRIPE) {
    const uint8_t *copies = s.bytes + v * sizeof(vec);
    vec stripe[STRIPE];
    UNROLL for (uint32_t k = 0; k < STRIPE; k++) stripe[k] = vec_zero();
    for (uint32_t i = 0; i < count; i++) {
      const uint8_t *from = copies + offsets[i];
      UNROLL for (uint32_t k = 0; k < STRIPE; k++) {
        vec_add_to(&stripe[k], vec_load(from + k * sizeof(vec)));
      }
    }
    UNROLL for (uint32_t k = 0; k < STRIPE; k++) {
      if (v + k < vectors) vec_add_to(&sum[v + k], stripe[k]);
    }
  }
  bits_trim(sum, r);
  scratch_release(mark);
}
