/* Decoding trials, for failure rates. */
#pragma once

#include "lab/decoding/schedule.h"
#include "lab/instances/generate.h"

/**
 * Runs consecutive trials. Each draws a key with lab_random_key and an error with lab_random_error,
 * and decodes as lab_decode does, but in variable time. It fails unless the estimate is the error.
 *
 * @param steps The length of the schedule, as in the program.
 * @param run As in lab_random_key.
 * @param near As in lab_random_error.
 * @param overlap Likewise.
 * @param seed Names the experiment.
 * @param first The number of the first trial.
 * @param count How many trials.
 * @param kept How many failures to name.
 * @param[out] successes [public, steps + 1] Entry i counts the trials that took i steps to succeed.
 * @param[out] failed [public, kept] The first failures, counted from `first`.
 * @param[in] program [public, LAB_SCHEDULE_FIELDS + steps * LAB_ROW_FIELDS] With r, d and t.
 * @return How many trials failed.
 */
ABI_EXPORT uint32_t lab_trials(uint32_t steps, uint32_t run, lab_near near, uint32_t overlap,
                               uint64_t seed, uint64_t first, uint32_t count, uint32_t kept,
                               uint32_t *successes, uint32_t *failed, const double *program);
