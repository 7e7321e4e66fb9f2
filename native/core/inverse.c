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

/* value = value^(2^k) b, for palindromes. */
static void link(uint32_t r, vec *value, uint32_t k, const vec *b) {
  const size_t mark = scratch_mark();
  const multiplier prepared = poly_palindrome_prepare(r, b);
  poly_palindrome_link(r, value, value, k, &prepared);
  scratch_release(mark);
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
      vec *m = poly_new(r);
      poly_palindrome_link(r, m, value, f, &state->norm);
      subfield_invert(m);
      link(r, value, f, m);
    }
  } else {
    /* n is the goal's leading bits, unless a doubling has left the last of them still to add. */
    const bool behind = n < goal >> (__builtin_clz(n) - __builtin_clz(goal));
    state->operation = behind ? INVERSE_INCREMENT : INVERSE_DOUBLE;
    state->squarings = f * (behind ? 1 : n);
    state->n += behind ? 1 : n;
    if (behind || n == 1) {
      poly_palindrome_link(r, value, value, f, &state->norm);
    } else {
      link(r, value, state->squarings, value);
    }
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
