/* The rotations of a polynomial by d secret amounts, one after another, in constant time.
 * docs/internals/kernels/walk.md derives it step by step.
 *
 * The usual way is a barrel shifter, which spends log2(r) masked stages on every rotation. A walk
 * sorts the amounts, and keeps one running copy of the polynomial. From one "stop" to the next, the
 * copy moves only by the gap between two amounts, and three stages can do that. Some gaps are too
 * long for three, so the walk also stops at every multiple of WALK_REACH, and yields zeros there.
 * The number of stops thus depends only on r and d.
 *
 * Picture the polynomial repeated without end, and written in rows of 112 bits (vec128.h). Rotating
 * it by k means starting to read at bit k. Suppose that bit is in row q and column b. Then the
 * columns from b on are read from row q down, and the columns before b from row q + 1 down. The
 * copy holds just that: each column, moved up by q or q + 1 rows. No bit leaves its column, so a
 * stage is one masked choice between two rows. "Turning" each row, which is rotating it within
 * itself by b, then gives the rotation.
 *
 * A move pulls in up to 7 rows from below the last, so the copy has 7 spare rows, which must be
 * filled again after every move. The rows hold a whole number of periods and some bits more, the
 * "excess". So the spare rows continue with the bits that lie the excess after the copy's start.
 * Each is put together from two neighbouring rows near the top, as a stop's `seam` says, and
 * turned by the excess. */
#pragma once

#include "simd128/vec128.h"

enum {
  WALK_LOOKAHEAD = 7, /* rows */
  WALK_REACH = WALK_LOOKAHEAD * ROW_BITS,
  WALK_RUN = 8, /* rows come in runs of this many */
};

typedef struct {
  vec advance[3]; /* the columns that move by one row, by two and by four */
  vec seam;       /* the columns from k on, as many as the excess modulo 112 */
  row_turn turn;
} walk_stop;

typedef struct {
  uint32_t r;
  uint32_t rows; /* a multiple of WALK_RUN that covers r */
  /* The rows pass a multiple of r by this many rows and this turn. */
  uint32_t excess_rows;
  row_turn excess_turn;
  uint32_t stop_count;
  walk_stop *stops;
} walk;

/* Plans a walk over d secret positions below r, in new scratch memory. */
void walk_plan(uint32_t r, walk *w, const uint32_t *positions, uint32_t d);

/* The running copy of a polynomial before the first stop, in new scratch memory. */
vec *walk_start(const walk *w, const vec *a);

/* Moves the copy to a stop, from the one before. Bit i of the result is bit (i + k) mod r of the
 * polynomial, or zero at an added stop. Its runs of rows are written `stride` vectors apart. */
void walk_move(const walk *w, vec *out, uint32_t stride, vec *copy, uint32_t stop);

/* Packs row v into a string of bits. Rows must come in rising order, and spill up to 15 bytes. */
static inline void walk_store_row(vec *string, uint32_t v, vec row) {
  uint8_t *bytes = (uint8_t *)string + v * (ROW_BITS / 8);
  const uint64_t low = vec_low(row), high = vec_high(row);
  memcpy(bytes, &low, sizeof low);
  memcpy(bytes + ROW_HALF_BITS / 8, &high, sizeof high);
}
