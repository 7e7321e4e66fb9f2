#include "lab/failure-rates/trials.h"

#include <string.h>

#include "lab/decoding/stepper.h"

uint32_t lab_trials(uint32_t steps, uint32_t d, uint64_t seed, uint64_t first, uint32_t count,
                    uint32_t kept, uint32_t *successes, uint32_t *failed, const double *decoder,
                    const uint32_t *family) {
  const schedule sched = schedule_read(decoder);
  instance x;
  decoding run;
  instance_begin(&x, sched.r, d, sched.t, family);
  decoding_begin_fast(&run, &sched, &x);

  memset(successes, 0, (steps + 1) * sizeof *successes);
  uint32_t failures = 0;
  for (uint32_t i = 0; i < count; i++) {
    instance_draw(&x, seed, first + i);
    decoding_start(&run, random_begin(seed, first + i, RANDOM_DECODER));
    while (decoding_step(&run)) continue;
    if (decoding_errors_left(&run) == 0)
      successes[run.index]++;
    else if (failures++ < kept)
      failed[failures - 1] = i;
  }
  return failures;
}

void lab_trial_instance(uint32_t r, uint32_t d, uint32_t t, uint32_t u, uint64_t seed,
                        uint64_t trial, uint32_t *positions, const uint32_t *family) {
  instance x;
  instance_begin(&x, r, d, t, family);
  instance_draw(&x, seed, trial);
  memcpy(positions, x.positions, (2 * d + t + u) * sizeof *positions);
}
