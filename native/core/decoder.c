#include "core/decoder.h"

#include "base/scratch.h"
#include "simd128/bits.h"

void decoder_begin(uint32_t r, uint32_t d, decoder_state *state, const uint32_t *h0,
                   const uint32_t *h1) {
  state->r = r;
  state->syndrome = poly_new(r);
  for (uint32_t b = 0; b < 2; b++) {
    const uint32_t *positions = b ? h1 : h0;
    state->error[b] = poly_new(r);
    state->flipped[b] = poly_new(r);
    state->black[b] = poly_new(r);
    state->gray[b] = poly_new(r);
    counters_begin(r, &state->counters[b], positions, d);
    vec *dense = poly_new(r);
    poly_from_positions(r, dense, positions, d);
    state->h[b] = poly_transform(r, dense);
  }
}

void decoder_count(decoder_state *state) {
  for (uint32_t b = 0; b < 2; b++) counters_count(&state->counters[b], state->syndrome);
}

void decoder_flip(decoder_state *state, decoder_step_kind kind, uint32_t threshold, uint32_t gap) {
  const uint32_t r = state->r;
  for (uint32_t b = 0; b < 2; b++) {
    vec *flipped = state->flipped[b];
    counters_reach(&state->counters[b], flipped, threshold);
    if (kind == DECODER_MARK) {
      poly_copy(r, state->black[b], flipped);
      counters_reach(&state->counters[b], state->gray[b], ct_max(threshold, gap) - gap);
      poly_add(r, state->gray[b], state->gray[b], flipped);
    } else if (kind != DECODER_FLIP) {
      const vec *allowed = kind == DECODER_BLACK ? state->black[b] : state->gray[b];
      for (uint32_t i = 0; i < bits_vectors(r); i++) flipped[i] = vec_and(flipped[i], allowed[i]);
    }
    poly_add(r, state->error[b], state->error[b], flipped);
  }
}

void decoder_update(decoder_state *state) {
  const uint32_t r = state->r;
  const size_t mark = scratch_mark();
  const spectrum flips[2] = {poly_transform(r, state->flipped[0]),
                             poly_transform(r, state->flipped[1])};
  vec *change = poly_new(r);
  poly_dot(r, change, flips, state->h, 2);
  poly_add(r, state->syndrome, state->syndrome, change);
  scratch_release(mark);
}

static decoder_step_kind step_kind(const params *p, uint32_t step) {
  static const uint8_t BGF[DECODER_STEPS] = {DECODER_MARK, DECODER_BLACK, DECODER_GRAY};
  return p->v5_2 ? DECODER_FLIP : (decoder_step_kind)BGF[step];
}

/* With 32 bits of fraction. */
static uint64_t line_at(threshold_line line, uint32_t weight) {
  return line.slope * weight + line.intercept;
}

static uint32_t round_up(uint64_t x) { return (uint32_t)((x + UINT32_MAX) >> 32); }

uint32_t decoder_threshold(const params *p, uint32_t step, uint32_t weight, uint32_t first_weight) {
  const uint32_t majority = (p->d + 1) / 2;
  if (p->v5_2) {
    /* A floor that slides, in thirds, from the first step's line down to the majority. */
    const uint32_t k = step < 3 ? 3 - step : 0;
    const uint32_t thirds = round_up(k * line_at(p->line, first_weight)) + (3 - k) * majority;
    const uint32_t floor = (thirds + 2) * 43691 >> 17; /* thirds / 3, rounded up */
    return ct_max(round_up(line_at(p->line, weight)), floor + p->delta);
  }
  const decoder_step_kind kind = step_kind(p, step);
  if (kind == DECODER_BLACK || kind == DECODER_GRAY) return majority + 1;
  return ct_max((uint32_t)(line_at(p->line, weight) >> 32), majority);
}

void decoder_run(const params *p, decoder_state *state) {
  const uint32_t first_weight = poly_weight(p->r, state->syndrome);
  for (uint32_t step = 0; step < DECODER_STEPS; step++) {
    if (step > 0) decoder_update(state);
    const uint32_t weight = poly_weight(p->r, state->syndrome);
    decoder_count(state);
    decoder_flip(state, step_kind(p, step), decoder_threshold(p, step, weight, first_weight),
                 p->delta);
  }
}
