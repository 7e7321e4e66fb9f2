#include "lab/decoding/exports.h"

#include <string.h>

#include "base/scratch.h"
#include "lab/decoding/serial.h"
#include "lab/decoding/stepper.h"
#include "lab/ring/sparse.h"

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

uint32_t lab_frame_bytes(uint32_t r) { return LAB_FRAME_POLYNOMIALS * poly_bytes(r) + 2 * r; }

static vec *polynomial(const decoder_state *core, uint32_t index) {
  if (index >= LAB_FRAME_GRAY) return core->gray[index - LAB_FRAME_GRAY];
  if (index >= LAB_FRAME_BLACK) return core->black[index - LAB_FRAME_BLACK];
  if (index >= LAB_FRAME_FLIPPED) return core->flipped[index - LAB_FRAME_FLIPPED];
  if (index >= LAB_FRAME_ERROR) return core->error[index - LAB_FRAME_ERROR];
  return core->syndrome;
}

static void resume(decoding *run, uint32_t index, const uint8_t *frame, const uint8_t *notes) {
  const uint32_t r = run->plan->r, bytes = poly_bytes(r);
  for (uint32_t i = LAB_FRAME_SYNDROME; i < LAB_FRAME_POLYNOMIALS; i++) {
    memcpy(polynomial(&run->core, i), frame + i * bytes, bytes);
  }
  memcpy(run->lifetimes, notes, 2 * r);
  memcpy(run->marks, notes + 2 * r, 2 * r);
  run->index = index;
}

static void show_state(const decoding *run, uint8_t *frame) {
  const uint32_t r = run->plan->r;
  for (uint32_t i = LAB_FRAME_SYNDROME; i < LAB_FRAME_POLYNOMIALS; i++) {
    poly_encode(r, frame + i * poly_bytes(r), polynomial(&run->core, i));
  }
}

/* Adds to the bytes that lie these distances below `origin`. */
static inline void add_below(uint8_t *origin, const uint32_t *distances, const uint32_t *end,
                             uint8_t change) {
  for (; end - distances >= 4; distances += 4) {
    UNROLL for (uint32_t i = 0; i < 4; i++) * (origin - distances[i]) += change;
  }
  while (distances < end) *(origin - *distances++) += change;
}

/* Adds or takes one for the positions of each changed check. */
static void adjust_counters(const decoding *run, uint32_t block, uint8_t *counters,
                            const vec *changed, const vec *syndrome) {
  const uint32_t r = run->plan->r, d = run->plan->d, *h = run->h[block];
  uint32_t unwrapped = 0;
  for (uint32_t c = sparse_next(r, changed, 0); c < r; c = sparse_next(r, changed, c + 1)) {
    const uint8_t change = sparse_get(syndrome, c) ? 1 : UINT8_MAX;
    while (unwrapped < d && h[unwrapped] <= c) unwrapped++;
    add_below(counters + c, h, h + unwrapped, change);
    add_below(counters + c + r, h + unwrapped, h + d, change);
  }
}

/* Moves a frame's counters on to another syndrome. Steps that flip a position or two come by the
 * hundred, and reading all 2r counters for each would cost many times the decoding. */
static void show_counters(decoding *run, uint8_t *frame, const vec *syndrome) {
  const size_t mark = scratch_mark();
  const uint32_t r = run->plan->r;
  uint8_t *shown = frame + LAB_FRAME_SYNDROME_BEFORE * poly_bytes(r);
  uint8_t *counters = frame + LAB_FRAME_POLYNOMIALS * poly_bytes(r);
  vec *changed = poly_decode(r, shown);
  poly_add(r, changed, changed, syndrome);
  poly_encode(r, shown, syndrome);
  if (poly_weight(r, changed) > r / 16) {
    serial_count(run, counters, syndrome);
  } else {
    for (uint32_t b = 0; b < 2; b++) adjust_counters(run, b, counters + b * r, changed, syndrome);
  }
  scratch_release(mark);
}

static void write_report(const decoding *run, decoding_report seen, uint32_t *report) {
  const decoder_state *core = &run->core;
  const uint32_t r = core->r;
  report[LAB_REPORT_THRESHOLD] = seen.threshold;
  report[LAB_REPORT_WEIGHT_BEFORE] = seen.weight;
  report[LAB_REPORT_WEIGHT_AFTER] = poly_weight(r, core->syndrome);
  report[LAB_REPORT_ERROR_WEIGHT] = decoding_error_weight(run);
  report[LAB_REPORT_FLIPS] = poly_weight(r, core->flipped[0]) + poly_weight(r, core->flipped[1]);
}

uint32_t lab_decode(uint32_t r, uint32_t d, uint32_t steps, uint32_t first, uint32_t count,
                    uint64_t seed, uint64_t trial, bool traced, uint8_t *latest, uint8_t *notes,
                    uint32_t *reports, uint8_t *frames, const double *program, const uint32_t *h,
                    const uint8_t *syndrome) {
  (void)d, (void)steps; /* they only size the arguments */
  const schedule plan = schedule_read(program);
  decoding run;
  decoding_begin(&run, &plan, h, poly_decode(r, syndrome),
                 random_begin(seed, trial, RANDOM_DECODER), NULL);
  if (first > 0) resume(&run, first, latest, notes);

  vec *before = poly_new(r);
  for (uint32_t i = 0; i < count; i++) {
    decoding_report seen;
    poly_copy(r, before, run.core.syndrome);
    if (!decoding_step(&run, &seen)) break;
    write_report(&run, seen, reports + i * LAB_REPORT_FIELDS);
    if (!traced) continue;
    const bool restarted = schedule_step_at(&plan, first + i).restart;
    show_counters(&run, latest, restarted ? run.first_syndrome : before);
    show_state(&run, latest);
    memcpy(frames + i * lab_frame_bytes(r), latest, lab_frame_bytes(r));
  }
  show_state(&run, latest);
  memcpy(notes, run.lifetimes, 2 * r);
  memcpy(notes + 2 * r, run.marks, 2 * r);
  return run.index - first;
}
