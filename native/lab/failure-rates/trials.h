/* Decoding trials, for failure rates. A trial fails unless the decoder's estimate is the error. */
#pragma once

#include "lab/decoding/schedule.h"
#include "lab/instances/instance.h"

/**
 * Runs consecutive trials. Each draws an instance, and decodes it as lab_decode does, but in
 * variable time.
 *
 * @param steps The length of the schedule.
 * @param d The weight of each half of the key, as in the schedule.
 * @param seed Names the experiment.
 * @param first The number of the first trial.
 * @param count How many trials.
 * @param kept How many failures to name.
 * @param[out] successes [public, steps + 1] Entry i counts the trials that took i steps to succeed.
 * @param[out] failed [public, kept] The first failures, counted from `first`.
 * @param[in] decoder [public, LAB_SCHEDULE_FIELDS + steps * LAB_ROW_FIELDS] With r, d and t.
 * @param[in] family [public, LAB_FAMILY_FIELDS + 2 * d] What to draw from.
 * @return How many trials failed.
 * @remark worker
 */
ABI_EXPORT uint32_t lab_trials(uint32_t steps, uint32_t d, uint64_t seed, uint64_t first,
                               uint32_t count, uint32_t kept, uint32_t *successes, uint32_t *failed,
                               const double *decoder, const uint32_t *family);

/**
 * Draws the instance of one trial.
 *
 * @param r The block length.
 * @param d The weight of each half of the key.
 * @param t The weight of the error.
 * @param u The weight of the noise, as in the family.
 * @param seed Names the experiment.
 * @param trial Names the draw within it.
 * @param[out] positions [public, 2 * d + t + u] Those of h0, h1, the error and the noise.
 * @param[in] family [public, LAB_FAMILY_FIELDS + 2 * d] What to draw from.
 */
ABI_EXPORT void lab_trial_instance(uint32_t r, uint32_t d, uint32_t t, uint32_t u, uint64_t seed,
                                   uint64_t trial, uint32_t *positions, const uint32_t *family);
