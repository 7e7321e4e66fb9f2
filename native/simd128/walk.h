/* The rotations of a polynomial by d secret amounts, one after another, in constant time.
 *
 * A barrel shifter spends log2(r) masked stages on every rotation. A walk instead sorts the
 * amounts, obliviously, and moves one running copy on by the gaps between them, which takes three
 * stages. To keep every gap within their reach, it also stops at each multiple of WALK_REACH, where
 * it yields zeros. So the number of stops depends only on r and d.
 *
 * The copy is held in rows of 112 bits (vec128.h), and a bit never leaves its column. The
 * invariant, at a stop k: column b of row v holds the one bit, among bits k + 112 v to k + 112 v +
 * 111 of the endlessly repeated polynomial, whose index is b modulo 112. Moving on shifts each
 * column by its own 0 to 7 rows, and turning every row by k mod 112 gives the rotation.
 *
 * A move reads up to 7 rows past the last, so afterwards the invariant must be restored for those
 * too. The rows cover a multiple of r and an excess, so row `rows` + i holds the same bits as row
 * i, the excess further on. Its columns thus come from two neighbouring early rows, turned by the
 * excess. The later of the two gives the columns that come first after k, which a stop's `seam`
 * marks. */
#pragma once

#include "simd128/vec128.h"

enum {
  WALK_LOOKAHEAD = 7, /* rows */
  WALK_REACH = WALK_LOOKAHEAD * ROW_BITS,
  WALK_RUN = 8, /* rows come in runs of this many: one cache line */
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
