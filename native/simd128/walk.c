#include "simd128/walk.h"

#include "base/scratch.h"
#include "simd128/bits.h"

/* The seam copies rows from up to WALK_RUN + WALK_LOOKAHEAD on, so a tiny r is walked repeated. */
enum { MIN_PERIOD = (WALK_RUN + WALK_LOOKAHEAD + 1) * ROW_BITS };

/* Batcher's merge exchange (Knuth, Algorithm 5.2.2M): which pairs meet depends on the count alone.
 */
static void sort(uint32_t *keys, uint32_t count) {
  const uint32_t top = 1u << (31 - __builtin_clz(count));
  for (uint32_t p = top; p > 0; p /= 2) {
    for (uint32_t q = top, side = 0, distance = p; q >= p; distance = q - p, q /= 2, side = p) {
      /* Every i whose bit p is as in `side`. */
      for (uint32_t i = side; i + distance < count; i = (((i | p) + 1) & ~p) | side) {
        const uint32_t a = keys[i], b = keys[i + distance];
        const uint32_t swapped = (a ^ b) & ct_less(b, a);
        keys[i] = a ^ swapped;
        keys[i + distance] = b ^ swapped;
      }
    }
  }
}

/* The columns below a secret n, up to 112. */
static NOINLINE vec columns_below(uint32_t n) {
  const uint32_t high = ct_max(n, ROW_HALF_BITS) - ROW_HALF_BITS;
  return vec_make((UINT64_C(1) << (n - high)) - 1, (UINT64_C(1) << high) - 1);
}

void walk_plan(uint32_t r, walk *w, const uint32_t *positions, uint32_t d) {
  const uint32_t period = (MIN_PERIOD + r - 1) / r * r, run_bits = WALK_RUN * ROW_BITS;
  const uint32_t rows = (period + run_bits - 1) / run_bits * WALK_RUN;
  const uint32_t count = d + (r - 1) / WALK_REACH;
  const uint32_t excess = rows * ROW_BITS - period;
  *w = (walk){r,
              rows,
              excess / ROW_BITS,
              row_turn_by(excess % ROW_BITS, UINT32_MAX),
              count,
              scratch_take(count * sizeof(walk_stop))};

  /* The lowest bit of a key tells a position from an added stop. */
  const size_t mark = scratch_mark();
  uint32_t *keys = scratch_take(count * sizeof *keys);
  for (uint32_t i = 0; i < count; i++) {
    keys[i] = i < d ? 2 * positions[i] + 1 : 2 * WALK_REACH * (i - d + 1);
  }
  sort(keys, count);

  const vec seam_at_zero = columns_below(excess % ROW_BITS);
  uint32_t last_row = 0;
  vec last_ahead = vec_zero();
  for (uint32_t i = 0; i < count; i++) {
    walk_stop *stop = &w->stops[i];
    const uint32_t k = (uint16_t)(keys[i] >> 1); /* so that any position gives a valid column */
    const uint32_t row = (uint32_t)(k * (UINT64_C(1) + UINT32_MAX / ROW_BITS) >> 32);
    const uint32_t column = k - row * ROW_BITS;

    /* The columns before k's own are one row ahead of the rest. */
    const vec ahead = columns_below(column), changed = vec_xor(ahead, last_ahead);
    const uint32_t rows_moved = row - last_row;
    for (uint32_t bit = 0; bit < 3; bit++) {
      const vec more = vec_splat32(ct_from_bit((rows_moved + 1) >> bit));
      const vec same = vec_splat32(ct_from_bit(rows_moved >> bit));
      const vec fewer = vec_splat32(ct_from_bit((rows_moved - 1) >> bit));
      stop->advance[bit] = vec_choose(changed, vec_choose(ahead, more, fewer), same);
    }
    const uint32_t back = ct_wrap(ROW_BITS - column, ROW_BITS);
    stop->seam = row_apply(seam_at_zero, row_turn_by(back, UINT32_MAX));
    stop->turn = row_turn_by(column, ct_from_bit(keys[i]));
    last_row = row;
    last_ahead = ahead;
  }
  scratch_release(mark);
}

vec *walk_start(const walk *w, const vec *a) {
  const uint32_t rows = w->rows + WALK_LOOKAHEAD;
  vec *copy = scratch_take(rows * sizeof(vec));
  const size_t mark = scratch_mark();
  const uint8_t *bytes = (const uint8_t *)bits_repeat(a, w->r, rows * ROW_BITS);
  for (uint32_t v = 0; v < rows; v++, bytes += ROW_BITS / 8) {
    copy[v] = vec_lows(vec_load(bytes), vec_load(bytes + ROW_HALF_BITS / 8));
  }
  scratch_release(mark);
  return copy;
}

NOINLINE void walk_move(const walk *w, vec *out, uint32_t stride, vec *copy, uint32_t stop) {
  const walk_stop *s = &w->stops[stop];
  const vec by1 = s->advance[0], by2 = s->advance[1], by4 = s->advance[2];
  const row_turn turn = s->turn;

  /* The three stages are a pipeline. Before row v, `unmoved` holds rows v + 3 to v + 6, `fours`
   * rows v + 1 and v + 2 after the first stage, and `twos` row v after the second. */
  vec unmoved[4] = {copy[3], copy[4], copy[5], copy[6]};
  vec fours[2] = {vec_choose(by4, copy[5], copy[1]), vec_choose(by4, copy[6], copy[2])};
  vec twos = vec_choose(by2, fours[1], vec_choose(by4, copy[4], copy[0]));
  vec *end = copy + w->rows;
  for (vec *row = copy; row != end; row += WALK_RUN, out += stride) {
    UNROLL for (uint32_t i = 0; i < WALK_RUN; i++) {
      const vec far = row[i + 7], four = vec_choose(by4, far, unmoved[i % 4]);
      const vec two = vec_choose(by2, four, fours[i % 2]);
      const vec moved = vec_choose(by1, two, twos);
      unmoved[i % 4] = far;
      fours[i % 2] = four;
      twos = two;
      row[i] = moved;
      out[i] = row_apply(moved, turn);
    }
  }

  /* The rows after the last are the first ones, the excess further on. */
  const vec *first = copy + w->excess_rows, seam = s->seam;
  const row_turn excess = w->excess_turn;
  UNROLL for (uint32_t i = 0; i < WALK_LOOKAHEAD; i++) {
    end[i] = row_apply(vec_choose(seam, first[i + 1], first[i]), excess);
  }
}
