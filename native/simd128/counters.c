#include "simd128/counters.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* Rotations are added a batch at a time. Their runs of rows are interleaved, and so are the
 * planes', so that every operand of one sum is at a constant offset. */
enum { BATCH_LOG = 3, BATCH = 1 << BATCH_LOG };

static uint32_t plane_index(uint32_t row, uint32_t plane) { return row * COUNTERS_PLANES + plane; }

void counters_begin(uint32_t r, counters *c, const uint32_t *positions, uint32_t d) {
  walk_plan(r, &c->walk, positions, d);
  c->planes = scratch_take(c->walk.rows * COUNTERS_PLANES * sizeof(vec));
}

/* A full adder: leaves the low bit of *sum + a + b in *sum, and returns the carry. */
INLINE vec add_bits(vec *sum, vec a, vec b) {
  const vec differ = vec_xor(a, b), carry = vec_or(vec_and(a, b), vec_and(differ, *sum));
  vec_add_to(sum, differ);
  return carry;
}

/* Adds a batch to the counters, none of which will need more than `planes_used` bits. */
static NOINLINE void add_batch(vec *planes, uint32_t rows, const vec *batch, uint32_t planes_used) {
  for (uint32_t row = 0; row < rows; row++, planes += COUNTERS_PLANES) {
    const vec *in = batch + row / WALK_RUN * WALK_RUN * BATCH + row % WALK_RUN;
    vec ones = planes[0], twos = planes[1], fours = planes[2];
    vec four[2];
    UNROLL for (uint32_t i = 0; i < 2; i++, in += 4 * WALK_RUN) {
      const vec a = add_bits(&ones, in[0], in[WALK_RUN]);
      const vec b = add_bits(&ones, in[2 * WALK_RUN], in[3 * WALK_RUN]);
      four[i] = add_bits(&twos, a, b);
    }
    vec carry = add_bits(&fours, four[0], four[1]);
    planes[0] = ones, planes[1] = twos, planes[2] = fours;
    UNROLL for (uint32_t plane = BATCH_LOG; plane < COUNTERS_PLANES; plane++) {
      const vec before = planes[plane];
      planes[plane] = vec_xor(before, carry);
      carry = vec_and(before, carry);
      if (plane + 1 == planes_used) break;
    }
  }
}

void counters_count(counters *c, const vec *syndrome) {
  const walk *w = &c->walk;
  const size_t mark = scratch_mark();
  vec *copy = walk_start(w, syndrome);
  vec *batch = scratch_take(BATCH * w->rows * sizeof(vec));
  memset(c->planes, 0, w->rows * COUNTERS_PLANES * sizeof(vec));
  for (uint32_t stop = 0; stop < w->stop_count;) {
    if (w->stop_count - stop < BATCH) memset(batch, 0, BATCH * w->rows * sizeof(vec));
    for (uint32_t i = 0; i < BATCH && stop < w->stop_count; i++, stop++) {
      walk_move(w, batch + i * WALK_RUN, BATCH * WALK_RUN, copy, stop);
    }
    add_batch(c->planes, w->rows, batch, 32 - (uint32_t)__builtin_clz(stop));
  }
  scratch_release(mark);
}

void counters_reach(const counters *c, vec *out, uint32_t threshold) {
  /* A counter reaches the threshold if subtracting it borrows nothing. */
  vec subtrahend[COUNTERS_PLANES];
  UNROLL for (uint32_t plane = 0; plane < COUNTERS_PLANES; plane++) {
    subtrahend[plane] = vec_splat32(ct_from_bit(threshold >> plane));
  }
  const vec possible = vec_splat32(ct_less(threshold, COUNTERS_MAX + 1));
  const uint32_t r = c->walk.r;
  for (uint32_t row = 0; row * ROW_BITS < r; row++) {
    vec borrow = vec_zero();
    UNROLL for (uint32_t plane = 0; plane < COUNTERS_PLANES; plane++) {
      const vec bit = c->planes[plane_index(row, plane)];
      borrow = vec_choose(vec_xor(bit, subtrahend[plane]), subtrahend[plane], borrow);
    }
    walk_store_row(out, row, vec_and_not(possible, borrow));
  }
  bits_trim(out, r);
}

uint32_t counters_get(const counters *c, uint32_t j) {
  const uint32_t column = j % ROW_BITS;
  uint32_t counter = 0;
  for (uint32_t plane = 0; plane < COUNTERS_PLANES; plane++) {
    const uint64_t half =
        bits_word(&c->planes[plane_index(j / ROW_BITS, plane)], column / ROW_HALF_BITS);
    counter |= (uint32_t)(half >> column % ROW_HALF_BITS & 1) << plane;
  }
  return counter;
}
