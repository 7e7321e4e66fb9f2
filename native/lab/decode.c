#include "lab/decode.h"

#include <string.h>

#include "lab/decoding.h"

void lab_level(uint32_t level, bool bike_flip, double *fields) {
  const params *p = params_find(level, bike_flip);
  fields[LAB_LEVEL_R] = p->r;
  fields[LAB_LEVEL_D] = p->d;
  fields[LAB_LEVEL_T] = p->t;
  fields[LAB_LEVEL_SLOPE] = (double)p->line.slope * 0x1p-32;
  fields[LAB_LEVEL_INTERCEPT] = (double)p->line.intercept * 0x1p-32;
  fields[LAB_LEVEL_DELTA] = p->delta;
}

double lab_errors_behind(uint32_t r, uint32_t d, uint32_t weight) {
  return schedule_errors_behind(r, d, weight);
}

static vec *polynomial(const decoder_state *core, uint32_t index) {
  if (index >= LAB_STATE_GRAY) return core->gray[index - LAB_STATE_GRAY];
  if (index >= LAB_STATE_BLACK) return core->black[index - LAB_STATE_BLACK];
  if (index >= LAB_STATE_FLIPPED) return core->flipped[index - LAB_STATE_FLIPPED];
  if (index >= LAB_STATE_ERROR) return core->error[index - LAB_STATE_ERROR];
  return core->syndrome;
}

static void resume(decoding *run, uint32_t index, const uint8_t *state, const uint8_t *notes) {
  const uint32_t r = run->plan->r, bytes = poly_bytes(r);
  for (uint32_t i = 0; i < LAB_STATE_POLYNOMIALS; i++) {
    memcpy(polynomial(&run->core, i), state + i * bytes, bytes);
  }
  memcpy(run->lifetimes, notes, 2 * r);
  memcpy(run->marks, notes + 2 * r, 2 * r);
  run->index = index;
}

static void suspend(const decoding *run, uint8_t *state, uint8_t *notes) {
  const uint32_t r = run->plan->r;
  for (uint32_t i = 0; i < LAB_STATE_POLYNOMIALS; i++) {
    poly_encode(r, state + i * poly_bytes(r), polynomial(&run->core, i));
  }
  memcpy(notes, run->lifetimes, 2 * r);
  memcpy(notes + 2 * r, run->marks, 2 * r);
}

uint32_t lab_decode(uint32_t r, uint32_t d, uint32_t steps, uint32_t first, uint32_t count,
                    uint64_t seed, uint64_t trial, bool traced, uint8_t *state, uint8_t *notes,
                    uint32_t *reports, uint8_t *counters, const double *program, const uint32_t *h,
                    const uint8_t *syndrome) {
  (void)d, (void)steps; /* they only size the arguments */
  const schedule plan = schedule_read(program);
  decoding run;
  decoding_begin(&run, &plan, h, poly_decode(r, syndrome),
                 random_begin(seed, trial, RANDOM_DECODER));
  if (first > 0) resume(&run, first, state, notes);
  run.always_count = traced;

  const decoder_state *core = &run.core;
  decoding_report seen;
  for (; run.index - first < count && decoding_step(&run, &seen); reports += LAB_REPORT_FIELDS) {
    reports[LAB_REPORT_THRESHOLD] = seen.threshold;
    reports[LAB_REPORT_WEIGHT_BEFORE] = seen.weight;
    reports[LAB_REPORT_WEIGHT_AFTER] = poly_weight(r, core->syndrome);
    reports[LAB_REPORT_ERROR_WEIGHT] = decoding_error_weight(&run);
    reports[LAB_REPORT_FLIPS] = poly_weight(r, core->flipped[0]) + poly_weight(r, core->flipped[1]);
  }
  for (uint32_t b = 0; traced && run.index > first && b < 2; b++) {
    for (uint32_t j = 0; j < r; j++) *counters++ = (uint8_t)counters_get(&core->counters[b], j);
  }
  suspend(&run, state, notes);
  return run.index - first;
}
