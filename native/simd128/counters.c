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

/* Two bits of one weight, held as one of them and their XOR. */
typedef struct {
  vec first, differ;
} pair;

/* Adds four bits to *sum and returns the two carries, in 8 operations where two full adders take 10
 * (the MDFA block of Demenkov, Kojevnikov, Kulikov and Yaroslavtsev). */
INLINE pair add_pairs(vec *sum, pair a, pair b) {
  const vec unequal = vec_opaque(vec_or(vec_xor(*sum, a.first), a.differ));
  const vec middle = vec_opaque(vec_xor(*sum, a.differ));
  const vec second = vec_opaque(vec_and_not(vec_xor(middle, b.first), b.differ));
  *sum = vec_xor(middle, b.differ);
  return (pair){vec_xor(unequal, middle), vec_xor(unequal, second)};
}

/* Adds one row of a batch to its counters, none of which will need more than `used` planes. */
INLINE void add_row(vec *planes, const vec *in, uint32_t used) {
  vec ones = planes[0], twos = planes[1];
  pair carries[2];
  UNROLL for (uint32_t i = 0; i < 2; i++, in += 4 * WALK_RUN) {
    const pair a = {in[0], vec_opaque(vec_xor(in[0], in[WALK_RUN]))};
    const pair b = {in[2 * WALK_RUN], vec_opaque(vec_xor(in[2 * WALK_RUN], in[3 * WALK_RUN]))};
    carries[i] = add_pairs(&ones, a, b);
  }
  planes[0] = ones;
  const pair four = add_pairs(&twos, carries[0], carries[1]);
  planes[1] = twos;
  vec carry = vec_choose(four.differ, planes[2], four.first);
  vec_add_to(&planes[2], four.differ);
  UNROLL for (uint32_t plane = BATCH_LOG; plane < COUNTERS_PLANES; plane++) {
    const vec before = planes[plane];
    planes[plane] = vec_xor(before, carry);
    if (plane + 1 >= used) break;
    carry = vec_and(before, carry);
  }
}

static NOINLINE void add_batch(vec *planes, uint32_t rows, const vec *batch, uint32_t used) {
  for (; rows > 0;
       rows -= WALK_RUN, planes += WALK_RUN * COUNTERS_PLANES, batch += WALK_RUN * BATCH) {
    UNROLL for (uint32_t i = 0; i < WALK_RUN; i++)
        add_row(planes + i * COUNTERS_PLANES, batch + i, used);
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
