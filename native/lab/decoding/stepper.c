#include "lab/decoding/stepper.h"

#include <math.h>
#include <string.h>

#include "base/scratch.h"
#include "lab/decoding/serial.h"
#include "lab/ring/sparse.h"

_Static_assert((int)LAB_STEP_FLIP == DECODER_FLIP && (int)LAB_STEP_MARK == DECODER_MARK &&
                   (int)LAB_STEP_BLACK == DECODER_BLACK && (int)LAB_STEP_GRAY == DECODER_GRAY,
               "the parallel steps are the KEM's");

enum { LONGEST_LIFETIME = 5 };

/* The part of decoder_begin that a tally needs. */
static void begin_polynomials(uint32_t r, decoder_state *core) {
  *core = (decoder_state){.r = r, .syndrome = poly_new(r)};
  for (uint32_t b = 0; b < 2; b++) {
    core->error[b] = poly_new(r), core->flipped[b] = poly_new(r);
    core->black[b] = poly_new(r), core->gray[b] = poly_new(r);
  }
}

void decoding_begin(decoding *state, const schedule *plan, const uint32_t *h, const vec *syndrome,
                    random_stream random, const tally *tally) {
  *state = (decoding){
      .plan = plan,
      .h = {h, h + plan->d},
      .first_syndrome = syndrome,
      .random = random,
      .tally = tally,
      .lifetimes = scratch_take_zeroed(2 * plan->r),
      .marks = scratch_take_zeroed(2 * plan->r),
  };
  for (uint32_t i = 0; i < plan->steps && !state->revisits; i++) {
    state->revisits = schedule_step_at(plan, i).kind == LAB_STEP_REVISIT_MARKED;
  }
  if (tally)
    begin_polynomials(plan->r, &state->core);
  else
    decoder_begin(plan->r, plan->d, &state->core, state->h[0], state->h[1]);
  poly_copy(plan->r, state->core.syndrome, syndrome);
}

uint32_t decoding_error_weight(const decoding *state) {
  const uint32_t r = state->plan->r;
  return poly_weight(r, state->core.error[0]) + poly_weight(r, state->core.error[1]);
}

static void clear(uint32_t r, vec *const blocks[2]) {
  for (uint32_t b = 0; b < 2; b++) memset(blocks[b], 0, poly_bytes(r));
}

static void restart(decoding *state) {
  const uint32_t r = state->plan->r;
  poly_copy(r, state->core.syndrome, state->first_syndrome);
  clear(r, state->core.error);
  clear(r, state->core.black);
  clear(r, state->core.gray);
  memset(state->lifetimes, 0, 2 * r);
}

static void count(decoding *state) {
  if (state->tally)
    tally_count(state->tally, state->core.syndrome);
  else
    decoder_count(&state->core);
}

static uint32_t counter_at(const decoding *state, uint32_t b, uint32_t j) {
  return state->tally ? tally_get(state->tally, b, j) : counters_get(&state->core.counters[b], j);
}

/* A binary search for the highest threshold that any counter reaches. */
static uint32_t highest_counter(const decoding *state) {
  const decoder_state *core = &state->core;
  const size_t mark = scratch_mark();
  vec *reaching = poly_new(core->r);
  uint32_t highest = 0;
  for (uint32_t bit = (COUNTERS_MAX + 1) / 2; bit > 0; bit /= 2) {
    for (uint32_t b = 0; b < 2 && !(highest & bit); b++) {
      if (state->tally)
        tally_reach(state->tally, b, reaching, highest | bit);
      else
        counters_reach(&core->counters[b], reaching, highest | bit);
      if (sparse_next(core->r, reaching, 0) < core->r) highest |= bit;
    }
  }
  scratch_release(mark);
  return highest;
}

static void note_marks(decoding *state, vec *const set[2]) {
  const uint32_t r = state->plan->r;
  for (uint32_t b = 0; b < 2; b++) {
    for (uint32_t j = sparse_next(r, set[b], 0); j < r; j = sparse_next(r, set[b], j + 1)) {
      state->marks[b * r + j] = (uint8_t)counter_at(state, b, j);
    }
  }
}

/* After the flips of a Backflip step: each new one gets a lifetime that grows with its lead over
 * the threshold, and the older ones age. Nothing expires once the syndrome is decoded. */
static void age_flips(decoding *state, const schedule_step *step, uint32_t threshold) {
  decoder_state *core = &state->core;
  const uint32_t r = core->r, weight = poly_weight(r, core->syndrome);
  const bool decoded = weight == 0 || (int32_t)weight <= state->plan->stop_weight;
  for (uint32_t b = 0; b < 2; b++) {
    const vec *error = core->error[b], *flipped = core->flipped[b];
    uint8_t *lifetimes = state->lifetimes + b * r;
    for (uint32_t j = sparse_next(r, flipped, 0); j < r; j = sparse_next(r, flipped, j + 1)) {
      const uint32_t lead = counter_at(state, b, j) - threshold;
      const double lifetime = fmax(1, fmin(step->alpha + step->beta * lead, LONGEST_LIFETIME));
      lifetimes[j] = sparse_get(error, j) ? (uint8_t)lifetime : 0;
    }
    for (uint32_t j = sparse_next(r, error, 0); j < r; j = sparse_next(r, error, j + 1)) {
      if (decoded || sparse_get(flipped, j) || lifetimes[j] == 0) continue;
      if (--lifetimes[j] == 0) serial_flip(state, b, j);
    }
  }
}

static void step_in_parallel(decoding *state, const schedule_step *step, uint32_t threshold) {
  const bool backflip = step->kind == LAB_STEP_BACKFLIP;
  const decoder_step_kind kind = backflip ? DECODER_FLIP : (decoder_step_kind)step->kind;
  if (state->tally) {
    tally_step(state->tally, &state->core, kind, threshold, step->gap);
  } else {
    decoder_flip(&state->core, kind, threshold, step->gap);
    decoder_update(&state->core);
  }
  if (backflip) age_flips(state, step, threshold);
  if (step->kind == LAB_STEP_MARK && state->revisits) {
    note_marks(state, state->core.black);
    note_marks(state, state->core.gray);
  }
}

bool decoding_step(decoding *state, decoding_report *report) {
  const schedule *plan = state->plan;
  decoder_state *core = &state->core;
  if (state->index == plan->steps) return false;
  if ((int32_t)poly_weight(plan->r, core->syndrome) <= plan->stop_weight) return false;

  const schedule_step step = schedule_step_at(plan, state->index);
  if (step.restart && poly_weight(plan->r, core->syndrome) == 0) return false;
  if (step.restart) restart(state);
  const bool parallel = step.kind <= LAB_STEP_BACKFLIP;
  const bool masked = step.kind == LAB_STEP_BLACK || step.kind == LAB_STEP_GRAY;
  const bool needs_counters = parallel && !(masked && state->tally);
  if (needs_counters || step.rule == LAB_RULE_MAXIMUM) count(state);
  const schedule_view view = {
      .weight = poly_weight(plan->r, core->syndrome),
      .first_weight = poly_weight(plan->r, state->first_syndrome),
      .error_weight = decoding_error_weight(state),
      .highest_counter = step.rule == LAB_RULE_MAXIMUM ? highest_counter(state) : 0,
  };
  *report = (decoding_report){schedule_threshold(plan, &step, view), view.weight};

  if (parallel) {
    step_in_parallel(state, &step, report->threshold);
  } else {
    clear(plan->r, core->flipped);
    if (!serial_step(state, &step, report->threshold)) return false;
  }
  state->index++;
  return true;
}
