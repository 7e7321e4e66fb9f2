/* Bernstein and Yang's jumpdivsteps. The first n divsteps depend only on the lowest n coefficients
 * of f and g, and amount to one 2 x 2 matrix, so each half of them can be found on its own.
 *
 * A matrix for n steps is kept times x^n, which makes its entries polynomials of degree up to n:
 * x^n (f', g') = matrix (f, g). Its right column is the (v, w) of divsteps.c. */
#include <string.h>

#include "base/scratch.h"
#include "core/poly.h"
#include "lab/inversion/comb.h"
#include "lab/inversion/divsteps.h"
#include "lab/inversion/invert.h"
#include "simd128/bits.h"

typedef struct {
  vec *at[2][2];
} matrix;

typedef struct {
  uint32_t leaf;
  uint32_t done; /* divsteps so far */
  int32_t delta;
  uint32_t *record; /* where the next one goes, or NULL */
  uint32_t *counts;
} recursion;

/* A row or column, in the form that its length calls for. One side of a product is tabulated. */
typedef struct {
  const vec *plain[2];
  comb_table tables[2];
  spectrum spectra[2];
  multiplier multipliers[2];
} pair;

static pair pair_of(uint32_t bits, const vec *a, const vec *b) {
  pair p = {.plain = {a, b}};
  for (uint32_t i = 0; i < 2 && bits > COMB_MAX_BITS; i++) {
    p.spectra[i] = product_transform(bits, p.plain[i]);
  }
  return p;
}

static pair tabulated_pair_of(uint32_t bits, const vec *a, const vec *b) {
  pair p = {.plain = {a, b}};
  for (uint32_t i = 0; i < 2; i++) {
    if (bits <= COMB_MAX_BITS) p.tables[i] = comb_prepare(bits, p.plain[i]);
    if (bits > COMB_MAX_BITS) p.multipliers[i] = product_prepare(bits, p.plain[i]);
  }
  return p;
}

static pair column_of(const pair rows[2], uint32_t j) {
  return (pair){.tables = {rows[0].tables[j], rows[1].tables[j]},
                .multipliers = {rows[0].multipliers[j], rows[1].multipliers[j]}};
}

static vec *dot(recursion *state, uint32_t bits, const pair *tabulated, const pair *other) {
  state->counts[LAB_COUNT_MULTIPLICATIONS] += 2;
  if (bits <= COMB_MAX_BITS) return comb_dot(bits, tabulated->tables, other->plain);
  return product_dot(bits, other->spectra, tabulated->multipliers, 2);
}

/* `count` coefficients of a, from `from` on, in a new string with room for one more. */
static vec *slice(const vec *a, uint32_t from, uint32_t count) {
  vec *out = bits_new(count + 2);
  for (uint32_t j = 0; j < bits_vectors(count); j++) out[j] = bits_load(a + j, from);
  bits_trim(out, count);
  return out;
}

static matrix matrix_new(uint32_t bits) {
  return (matrix){{{bits_new(bits), bits_new(bits)}, {bits_new(bits), bits_new(bits)}}};
}

static void take_leaf(recursion *state, uint32_t steps, const matrix *out, const vec *f,
                      const vec *g) {
  const control_bits c = divsteps_control(&state->delta, bits_word(f, 0), bits_word(g, 0), steps);
  /* The two columns go side by side, starting from the identity. */
  vec top = vec_make(1, 0), bottom = vec_make(0, 1);
  for (uint32_t i = 0; i < steps; i++) {
    vec_add_to(&bottom, vec_and(top, vec_splat64(0 - (c.add >> i & 1))));
    top = vec_shl64(vec_xor(top, vec_and(bottom, vec_splat64(0 - (c.swap >> i & 1)))), 1);
  }
  *out->at[0][0] = vec_lows(top, vec_zero());
  *out->at[0][1] = vec_highs(top, vec_zero());
  *out->at[1][0] = vec_lows(bottom, vec_zero());
  *out->at[1][1] = vec_highs(bottom, vec_zero());
  state->done += steps;
  state->counts[LAB_COUNT_DIVSTEPS] += steps;
}

static void jump(recursion *state, uint32_t depth, uint32_t steps, const matrix *out, const vec *f,
                 const vec *g);

static void take_halves(recursion *state, uint32_t depth, uint32_t steps, const matrix *out,
                        const vec *f, const vec *g) {
  const size_t mark = scratch_mark();
  const uint32_t first = steps / 2, second = steps - first, bits = second + 1;
  const matrix p = matrix_new(bits), q = matrix_new(bits);
  jump(state, depth + 1, first, &p, f, g);

  /* (f', g') = p (f, g) / x^first. Cutting f and g in two gives all factors one length. */
  const pair low = pair_of(bits, slice(f, 0, first), slice(g, 0, first));
  const pair high = pair_of(bits, slice(f, first, second), slice(g, first, second));
  pair rows[2];
  vec *next[2];
  for (uint32_t i = 0; i < 2; i++) {
    rows[i] = tabulated_pair_of(bits, p.at[i][0], p.at[i][1]);
    next[i] = dot(state, bits, &rows[i], &high);
    bits_add(next[i], 0, dot(state, bits, &rows[i], &low), first, second);
  }
  jump(state, depth + 1, second, &q, next[0], next[1]);

  for (uint32_t i = 0; i < 2; i++) {
    const pair row = pair_of(bits, q.at[i][0], q.at[i][1]);
    for (uint32_t j = 0; j < 2; j++) {
      const pair column = column_of(rows, j);
      const vec *entry = dot(state, bits, &column, &row);
      for (uint32_t k = 0; k < bits_vectors(steps + 1); k++) out->at[i][j][k] = entry[k];
    }
  }
  scratch_release(mark);
}

static uint32_t entry_words(uint32_t steps) { return steps / 32 + 1; }

/* Fills a zero matrix with that of the next `steps` divsteps, reading as many bits of f and g. */
static void jump(recursion *state, uint32_t depth, uint32_t steps, const matrix *out, const vec *f,
                 const vec *g) {
  const int32_t delta_before = state->delta;
  if (steps <= state->leaf) {
    take_leaf(state, steps, out, f, g);
  } else {
    take_halves(state, depth, steps, out, f, g);
  }
  state->counts[LAB_COUNT_JUMPS]++;
  if (!state->record) return;

  state->record[LAB_NODE_DEPTH] = depth;
  state->record[LAB_NODE_START] = state->done - steps;
  state->record[LAB_NODE_STEPS] = steps;
  state->record[LAB_NODE_DELTA_BEFORE] = (uint32_t)delta_before;
  state->record[LAB_NODE_DELTA] = (uint32_t)state->delta;
  state->record += LAB_NODE_FIELDS;
  for (uint32_t i = 0; i < 4; i++, state->record += entry_words(steps)) {
    memcpy(state->record, out->at[i / 2][i % 2], 4 * entry_words(steps));
  }
}

uint32_t lab_jump_words(uint32_t steps, uint32_t leaf) {
  const uint32_t own = LAB_NODE_FIELDS + 4 * entry_words(steps);
  if (steps <= leaf) return own;
  return own + lab_jump_words(steps / 2, leaf) + lab_jump_words(steps - steps / 2, leaf);
}

void lab_jump_divsteps(uint32_t r, uint32_t leaf, uint32_t words, uint8_t *inverse, uint32_t *nodes,
                       uint32_t *counts, const uint8_t *a) {
  const uint32_t bytes = poly_bytes(r), steps = 2 * r - 1;
  uint8_t *start = scratch_take(4 * bytes);
  lab_divsteps_begin(r, start, a);
  const vec *f = memcpy(bits_new(steps), start, bytes);
  const vec *g = memcpy(bits_new(steps), start + bytes, bytes);
  const matrix whole = matrix_new(steps + 1);
  recursion state = {.leaf = leaf, .delta = 1, .record = words ? nodes : NULL, .counts = counts};
  jump(&state, 0, steps, &whole, f, g);
  lab_divsteps_finish(r, inverse, (const uint8_t *)whole.at[0][1]);
}
