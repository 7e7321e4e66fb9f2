#include "core/inverse.h"

#include "base/scratch.h"
#include "core/subfield.h"

void inverse_begin(uint32_t r, inverse_state *state, const vec *a) {
  vec *value = poly_new(r), *norm = poly_new(r);
  poly_reverse(r, value, a);
  *state = (inverse_state){r, INVERSE_NORM, 0, 1, 1, value, norm, product_prepare(r, value)};
  poly_multiply_by(r, norm, a, &state->reversed);
  poly_copy(r, value, norm);
}

bool inverse_step(inverse_state *state) {
  const uint32_t r = state->r, n = state->n;
  const uint32_t f = r == SUBFIELD_R ? SUBFIELD_DEGREE : 1, goal = (r - 1) / 2 / f - 1;
  vec *value = state->value;
  if (state->operation == INVERSE_FINISH) return false;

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
      vec *m = state->norm;
      poly_palindrome_link(r, m, value, f, state->norm);
      subfield_invert(m);
      poly_palindrome_link(r, value, value, f, m);
    }
  } else {
    /* n is the goal's leading bits, unless a doubling has left the last of them still to add. */
    const bool behind = n < goal >> (__builtin_clz(n) - __builtin_clz(goal));
    state->operation = behind ? INVERSE_INCREMENT : INVERSE_DOUBLE;
    state->squarings = f * (behind ? 1 : n);
    state->n += behind ? 1 : n;
    poly_palindrome_link(r, value, value, state->squarings, behind ? state->norm : value);
  }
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
