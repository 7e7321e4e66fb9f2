#include "lab/decoding/exports.h"

#include <string.h>

#include "base/scratch.h"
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

uint32_t lab_majority(uint32_t d) { return decoder_majority(d); }

double lab_errors_behind(uint32_t r, uint32_t d, uint32_t weight) {
  return thresholds_errors_behind(r, d, weight);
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
  const uint32_t r = run->core.r, bytes = poly_bytes(r);
  for (uint32_t i = LAB_FRAME_SYNDROME; i < LAB_FRAME_POLYNOMIALS; i++) {
    memcpy(polynomial(&run->core, i), frame + i * bytes, bytes);
  }
  memcpy(run->lifetimes, notes, 2 * r);
  memcpy(run->marks, notes + 2 * r, 2 * r);
  run->index = index;
  decoding_syndrome_changed(run);
}

static void show_state(const decoding *run, uint8_t *frame) {
  const uint32_t r = run->core.r;
  for (uint32_t i = LAB_FRAME_SYNDROME; i < LAB_FRAME_POLYNOMIALS; i++) {
    poly_encode(r, frame + i * poly_bytes(r), polynomial(&run->core, i));
  }
}

/* Moves a frame's counters on to another syndrome. Steps that flip a position or two come by the
 * hundred, and counting afresh for each would cost many times the decoding. */
static void show_counters(byte_counters *shown, uint8_t *frame, const vec *syndrome) {
  const size_t mark = scratch_mark();
  const uint32_t r = shown->r;
  uint8_t *before = frame + LAB_FRAME_SYNDROME_BEFORE * poly_bytes(r);
  byte_counters_see(shown, syndrome);
  byte_counters_follow(shown, frame + LAB_FRAME_POLYNOMIALS * poly_bytes(r), poly_decode(r, before),
                       syndrome);
  poly_encode(r, before, syndrome);
  scratch_release(mark);
}

static void write_report(const decoding *run, uint32_t weight_before, uint32_t *report) {
  report[LAB_REPORT_THRESHOLD] = run->threshold;
  report[LAB_REPORT_WEIGHT_BEFORE] = weight_before;
  report[LAB_REPORT_WEIGHT_AFTER] = run->weight;
  report[LAB_REPORT_ERROR_WEIGHT] = sparse_pair_weight(run->core.r, run->core.error);
  report[LAB_REPORT_FLIPS] = sparse_pair_weight(run->core.r, run->core.flipped);
}

uint32_t lab_decode(uint32_t r, uint32_t d, uint32_t steps, uint32_t first, uint32_t count,
                    uint64_t seed, uint64_t trial, bool traced, uint8_t *latest, uint8_t *notes,
                    uint32_t *reports, uint8_t *frames, const double *encoded, const uint32_t *h,
                    const uint8_t *syndrome) {
  (void)steps; /* it only sizes an argument */
  const schedule sched = schedule_read(encoded);
  decoding run;
  decoding_begin(&run, &sched, h, poly_decode(r, syndrome));
  decoding_start(&run, random_begin(seed, trial, RANDOM_DECODER));
  if (first > 0) resume(&run, first, latest, notes);

  byte_counters shown = byte_counters_new(r, d, h);
  vec *before = poly_new(r);
  for (uint32_t i = 0; i < count && run.index < sched.steps; i++) {
    poly_copy(r, before, sched.step[run.index].restart ? run.first_syndrome : run.core.syndrome);
    if (!decoding_step(&run)) break;
    write_report(&run, poly_weight(r, before), reports + i * LAB_REPORT_FIELDS);
    if (!traced) continue;
    show_counters(&shown, latest, before);
    show_state(&run, latest);
    memcpy(frames + i * lab_frame_bytes(r), latest, lab_frame_bytes(r));
  }
  show_state(&run, latest);
  memcpy(notes, run.lifetimes, 2 * r);
  memcpy(notes + 2 * r, run.marks, 2 * r);
  return run.index - first;
}
