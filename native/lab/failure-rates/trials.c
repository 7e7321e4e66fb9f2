#include "lab/failure-rates/trials.h"

#include "lab/decoding/stepper.h"

uint32_t lab_trials(uint32_t steps, uint32_t run, lab_near near, uint32_t overlap, uint64_t seed,
                    uint64_t first, uint32_t count, uint32_t kept, uint32_t *successes,
                    uint32_t *failed, const double *program) {
  const uint32_t family[LAB_FAMILY_FIELDS] = {LAB_KEY_RUN, run, 0, near, overlap};
  const schedule sched = schedule_read(program);
  instance x;
  decoding state;
  instance_begin(&x, sched.r, sched.d, sched.t, family);
  decoding_begin_fast(&state, &sched, &x);

  memset(successes, 0, (steps + 1) * sizeof *successes);
  uint32_t failures = 0;
  for (uint32_t i = 0; i < count; i++) {
    instance_draw(&x, seed, first + i);
    decoding_start(&state, random_begin(seed, first + i, RANDOM_DECODER));
    while (decoding_step(&state)) continue;
    if (decoding_errors_left(&state) == 0)
      successes[state.index]++;
    else if (failures++ < kept)
      failed[failures - 1] = i;
  }
  return failures;
}
