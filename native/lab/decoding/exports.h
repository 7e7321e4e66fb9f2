/* Decoding. The caller holds the state between calls, and so may look at it after any step. */
#pragma once

#include "lab/decoding/schedule.h"
#include "lab/ring/ring.h"

/**
 * A frame shows one step: these polynomials, then the 2r counters from before the step. From
 * LAB_FRAME_ERROR on they come as two, one for each block.
 */
enum {
  LAB_FRAME_SYNDROME_BEFORE = 0,
  LAB_FRAME_SYNDROME = 1,
  LAB_FRAME_ERROR = 2,
  LAB_FRAME_FLIPPED = 4,
  LAB_FRAME_BLACK = 6,
  LAB_FRAME_GRAY = 8,
  LAB_FRAME_POLYNOMIALS = 10,
};

/** What each step reports. */
enum {
  LAB_REPORT_THRESHOLD,
  LAB_REPORT_WEIGHT_BEFORE,
  LAB_REPORT_WEIGHT_AFTER,
  LAB_REPORT_ERROR_WEIGHT,
  LAB_REPORT_FLIPS,
  LAB_REPORT_FIELDS,
};

/** One of the KEM's parameter sets. */
enum {
  LAB_LEVEL_R,
  LAB_LEVEL_D,
  LAB_LEVEL_T,
  LAB_LEVEL_SLOPE,
  LAB_LEVEL_INTERCEPT,
  LAB_LEVEL_DELTA,
  LAB_LEVEL_FIELDS,
};

/**
 * Reads the KEM's parameters.
 *
 * @param level 1, 3 or 5.
 * @param bike_flip Whether to give the line and delta of BIKE-Flip, or those of BGF.
 * @param[out] fields [public, LAB_LEVEL_FIELDS] The line is exact, as the KEM computes it.
 */
ABI_EXPORT void lab_level(uint32_t level, bool bike_flip, double *fields);

/**
 * The least counter that reaches (d + 1) / 2.
 *
 * @param d The weight of each half of the key.
 */
ABI_EXPORT uint32_t lab_majority(uint32_t d);

/**
 * Estimates how many errors lie behind a syndrome.
 *
 * @param r The block length.
 * @param d The weight of each half of the key.
 * @param weight The weight of the syndrome.
 * @return From 0 to r, not rounded.
 */
ABI_EXPORT double lab_errors_behind(uint32_t r, uint32_t d, uint32_t weight);

/**
 * The length of a frame.
 *
 * @param r The block length.
 */
ABI_EXPORT uint32_t lab_frame_bytes(uint32_t r);

/**
 * Takes steps of a schedule, from step `first` on.
 *
 * @param r The block length, as in the schedule.
 * @param d The weight of each half of the key, as in the schedule.
 * @param steps The length of the schedule.
 * @param first How many steps earlier calls took. With 0, `latest` and `notes` must be zero.
 * @param count The most steps to take.
 * @param seed For random steps, as in lab_random_key.
 * @param trial Likewise.
 * @param traced Whether to write frames. If not, `latest` shows only what came after its step.
 * @param[in,out] latest [public, lab_frame_bytes(r)] The frame of the last step taken.
 * @param[in,out] notes [public, 4 * r] Every position's Backflip lifetime, then every mark.
 * @param[out] reports [public, count * LAB_REPORT_FIELDS] One for each step taken.
 * @param[out] frames [public, traced * count * lab_frame_bytes(r)] Likewise.
 * @param[in] encoded [public, LAB_SCHEDULE_FIELDS + steps * LAB_ROW_FIELDS] The schedule.
 * @param[in] h [public, 2 * d] The positions of h0, then those of h1, each rising.
 * @param[in] syndrome [public, lab_bytes(r)] The one to decode, the same in every call.
 * @return How many steps were taken. Fewer than `count` means that decoding is over.
 */
ABI_EXPORT uint32_t lab_decode(uint32_t r, uint32_t d, uint32_t steps, uint32_t first,
                               uint32_t count, uint64_t seed, uint64_t trial, bool traced,
                               uint8_t *latest, uint8_t *notes, uint32_t *reports, uint8_t *frames,
                               const double *encoded, const uint32_t *h, const uint8_t *syndrome);
