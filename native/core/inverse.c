#include "core/inverse.h"

#include "base/scratch.h"
#include "core/subfield.h"

void inverse_begin(uint32_t r, inverse_state *state, const vec *a) {
  vec *value = poly_new(r);
  poly_reverse(r, value, a);
  const multiplier reversed = product_prepare(r, value);
  poly_multiply_by(r, value, a, &reversed);
  *state =
      (inverse_state){r, INVERSE_NORM, 0, 1, 1, value, reversed, poly_palindrome_prepare(r, value)};
}

/* v = v^(2^k) v, or v^(2^k) N if `by_norm`. N was prepared once, for all its links. */
static void link(const inverse_state *state, bool by_norm) {
  const uint32_t r = state->r;
  const spectrum squared = poly_palindrome_transform(r, state->value, state->squarings);
  const multiplier other = by_norm ? state->norm : poly_palindrome_prepare(r, state->value);
  poly_palindrome_multiply(r, state->value, &squared, &other);
}

/* v = v^Q / M, where M = v^Q N lies in the subfield. */
static void divide_in_subfield(const inverse_state *state) {
  const uint32_t r = state->r;
  const spectrum squared = poly_palindrome_transform(r, state->value, SUBFIELD_DEGREE);
  poly_palindrome_multiply(r, state->value, &squared, &state->norm);
  subfield_invert(state->value);
  const multiplier inverse = poly_palindrome_prepare(r, state->value);
  poly_palindrome_multiply(r, state->value, &squared, &inverse);
}

bool inverse_step(inverse_state *state) {
  const uint32_t r = state->r, n = state->n;
  const uint32_t f = r == SUBFIELD_R ? SUBFIELD_DEGREE : 1, goal = (r - 1) / 2 / f - 1;
  vec *value = state->value;
  if (state->operation == INVERSE_FINISH) return false;

  const size_t mark = scratch_mark();
  state->products = 1;
  if (state->operation == INVERSE_SQUARE) {
    state->operation = INVERSE_FINISH;
    state->squarings = 0;
    poly_multiply_by(r, value, value, &state->reversed);
  } else if (n >= goal) {
    /* At r = 3 the goal is zero, but there the only invertible palindrome is 1. */
    state->operation = INVERSE_SQUARE;
    state->squarings = f;
    state->products = f == 1 ? 0 : 2;
    if (f == 1) {
      poly_square_times(r, value, value, 1);
    } else {
      divide_in_subfield(state);
    }
  } else {
    /* n is the goal's leading bits, unless a doubling has left the last of them still to add. */
    const bool behind = n < goal >> (__builtin_clz(n) - __builtin_clz(goal));
    state->operation = behind ? INVERSE_INCREMENT : INVERSE_DOUBLE;
    state->squarings = f * (behind ? 1 : n);
    state->n += behind ? 1 : n;
    link(state, behind || n == 1);
  }
  scratch_release(mark);
  return true;
}

void inverse_compute(uint32_t r, vec *out, const vec *a) {
  const size_t mark = scratch_mark();
  inverse_state state;
  inverse_begin(r, &state, a);
  while (inverse_step(&state)) continue;
  poly_copy(r, out, state.value);
  scratch_release(mark);
}
