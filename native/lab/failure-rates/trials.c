#include "lab/failure-rates/trials.h"

#include "base/scratch.h"
#include "lab/decoding/stepper.h"
#include "lab/ring/sparse.h"

typedef struct {
  schedule plan;
  uint32_t run, overlap;
  lab_near near;
  uint64_t seed;
  tally tally;
} experiment;

/* Returns whether the decoder found the error, and sets how many steps it took. */
static bool run_trial(experiment *e, uint64_t trial, uint32_t *steps) {
  const uint32_t r = e->plan.r, d = e->plan.d, t = e->plan.t;
  uint32_t *h = scratch_take(2 * d * sizeof *h), *positions = scratch_take(t * sizeof *positions);
  lab_random_key(r, d, e->run, e->seed, trial, h);
  tally_set_key(&e->tally, h);
  lab_random_error(r, d, t, e->near, e->overlap, e->seed, trial, positions, h);

  vec *const error[2] = {poly_new(r), poly_new(r)}, *syndrome = poly_new(r);
  for (uint32_t i = 0; i < t; i++) {
    sparse_toggle(error[positions[i] >= r], sparse_wrap(r, positions[i]));
  }
  tally_add_syndrome(&e->tally, syndrome, error);

  decoding state;
  decoding_report report;
  const random_stream random = random_begin(e->seed, trial, RANDOM_DECODER);
  decoding_begin(&state, &e->plan, h, syndrome, random, &e->tally);
  while (decoding_step(&state, &report)) continue;
  *steps = state.index;
  return poly_equal(r, state.core.error[0], error[0]) &
         poly_equal(r, state.core.error[1], error[1]);
}

uint32_t lab_trials(uint32_t steps, uint32_t run, lab_near near, uint32_t overlap, uint64_t seed,
                    uint64_t first, uint32_t count, uint32_t kept, uint32_t *successes,
                    uint32_t *failed, const double *program) {
  memset(successes, 0, (steps + 1) * sizeof *successes);
  experiment e = {
      .plan = schedule_read(program), .run = run, .overlap = overlap, .near = near, .seed = seed};
  tally_begin(&e.tally, e.plan.r, e.plan.d);
  uint32_t failures = 0;
  for (uint32_t i = 0, taken; i < count; i++) {
    const size_t mark = scratch_mark();
    if (run_trial(&e, first + i, &taken))
      successes[taken]++;
    else if (failures++ < kept)
      failed[failures - 1] = i;
    scratch_release(mark);
  }
  return failures;
}
