#include "simd128/counters.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* Eight rotations at a time are added to a counter's three low planes. What overflows is one bit,
 * worth eight, and four of those at a time are added to its five high planes. */
enum { ROTATIONS = 8, EIGHTS = 4, LOW_PLANES = 3, HIGH_PLANES = 5 };

void counters_begin(uint32_t r, counters *c, const uint32_t *positions, uint32_t d) {
  walk_plan(r, &c->walk, positions, d);
  c->low = scratch_take(c->walk.rows * LOW_PLANES * sizeof(vec));
  c->high = scratch_take(c->walk.rows * HIGH_PLANES * sizeof(vec));
}

/* Two bits of one weight, held as one of them and their XOR. */
typedef struct {
  vec first, differ;
} pair;

/* Adds two bits to *sum and returns the carry: a full adder. */
INLINE vec add_pair(vec *sum, pair a) {
  const vec carry = vec_choose(a.differ, *sum, a.first);
  vec_add_to(sum, a.differ);
  return carry;
}

/* Adds four bits to *sum and returns the two carries, in 8 operations where two full adders take 10
 * (the MDFA block of Demenkov, Kojevnikov, Kulikov and Yaroslavtsev). */
INLINE pair add_pairs(vec *sum, pair a, pair b) {
  const vec unequal = vec_opaque(vec_or(vec_xor(*sum, a.first), a.differ));
  const vec middle = vec_opaque(vec_xor(*sum, a.differ));
  const vec second = vec_opaque(vec_and_not(vec_xor(middle, b.first), b.differ));
  *sum = vec_xor(middle, b.differ);
  return (pair){vec_xor(unequal, middle), vec_xor(unequal, second)};
}

/* The same for one row of four addends of a batch. A batch interleaves its addends, a run of rows
 * at a time, so that every operand of one sum is at a constant offset. */
INLINE pair add_four(vec *sum, const vec *in) {
  const pair a = {in[0], vec_opaque(vec_xor(in[0], in[WALK_RUN]))};
  const pair b = {in[2 * WALK_RUN], vec_opaque(vec_xor(in[2 * WALK_RUN], in[3 * WALK_RUN]))};
  return add_pairs(sum, a, b);
}

/* Writes what overflows as one addend of a batch of eights. */
static NOINLINE void add_rotations(vec *low, vec *eights, const vec *batch, uint32_t rows) {
  for (; rows > 0; rows -= WALK_RUN, batch += WALK_RUN * ROTATIONS, eights += WALK_RUN * EIGHTS) {
    UNROLL for (uint32_t i = 0; i < WALK_RUN; i++, low += LOW_PLANES) {
      vec ones = low[0];
      const pair first = add_four(&ones, batch + i);
      const pair second = add_four(&ones, batch + i + 4 * WALK_RUN);
      low[0] = ones;
      eights[i] = add_pair(&low[2], add_pairs(&low[1], first, second));
    }
  }
}

static NOINLINE void add_eights(vec *high, const vec *batch, uint32_t rows) {
  for (; rows > 0; rows -= WALK_RUN, batch += WALK_RUN * EIGHTS) {
    for (uint32_t i = 0; i < WALK_RUN; i++, high += HIGH_PLANES) {
      vec carry = add_pair(&high[1], add_four(&high[0], batch + i));
      UNROLL for (uint32_t plane = 2; plane < HIGH_PLANES; plane++) {
        const vec before = high[plane];
        high[plane] = vec_xor(before, carry);
        carry = vec_and(before, carry);
      }
    }
  }
}

/* Zeroes one addend of a batch of `count`. */
static NOINLINE void leave_out(vec *addend, uint32_t count, uint32_t rows) {
  for (; rows > 0; rows -= WALK_RUN, addend += WALK_RUN * count) {
    UNROLL for (uint32_t i = 0; i < WALK_RUN; i++) addend[i] = vec_zero();
  }
}

void counters_count(counters *c, const vec *syndrome) {
  const walk *w = &c->walk;
  const uint32_t rows = w->rows;
  const size_t mark = scratch_mark();
  vec *copy = walk_start(w, syndrome);
  vec *rotations = scratch_take(ROTATIONS * rows * sizeof(vec));
  vec *eights = scratch_take(EIGHTS * rows * sizeof(vec));
  memset(c->low, 0, rows * LOW_PLANES * sizeof(vec));
  memset(c->high, 0, rows * HIGH_PLANES * sizeof(vec));
  for (uint32_t stop = 0; stop < w->stop_count;) {
    for (vec *eight = eights; eight < eights + EIGHTS * WALK_RUN; eight += WALK_RUN) {
      if (stop >= w->stop_count) {
        leave_out(eight, EIGHTS, rows);
        continue;
      }
      for (uint32_t i = 0; i < ROTATIONS; i++, stop++) {
        vec *rotation = rotations + i * WALK_RUN;
        if (stop < w->stop_count) walk_move(w, rotation, ROTATIONS * WALK_RUN, copy, stop);
        if (stop >= w->stop_count) leave_out(rotation, ROTATIONS, rows);
      }
      add_rotations(c->low, eight, rotations, rows);
    }
    add_eights(c->high, eights, rows);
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
  const vec *low = c->low, *high = c->high;
  for (uint32_t row = 0; row * ROW_BITS < r; row++, low += LOW_PLANES, high += HIGH_PLANES) {
    vec borrow = vec_zero();
    UNROLL for (uint32_t plane = 0; plane < COUNTERS_PLANES; plane++) {
      const vec bit = plane < LOW_PLANES ? low[plane] : high[plane - LOW_PLANES];
      borrow = vec_choose(vec_xor(bit, subtrahend[plane]), subtrahend[plane], borrow);
    }
    walk_store_row(out, row, vec_and_not(possible, borrow));
  }
  bits_trim(out, r);
}
