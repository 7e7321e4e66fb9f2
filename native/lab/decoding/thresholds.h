/* The rules for thresholds (lab_rule in schedule.h). */
#pragma once

#include "core/poly.h"
#include "lab/decoding/schedule.h"

/* The likelihood rules are slow, so each answer is kept, by the syndrome's weight; 0 is unknown. */
typedef struct {
  const schedule *schedule;
  uint16_t *exact;
  uint16_t *binomial[2]; /* while the estimate is zero, and afterwards */
} thresholds;

/* All that a threshold may depend on. */
typedef struct {
  uint32_t weight, first_weight; /* of the syndrome, now and at the start */
  vec *const *estimate;          /* its two blocks */
  uint32_t highest_counter;      /* needed by LAB_RULE_MAXIMUM alone */
} thresholds_view;

/* In new scratch memory. The schedule must outlive it. */
thresholds thresholds_new(const schedule *s);

/* At least 1, and possibly above d. */
uint32_t thresholds_for(const thresholds *known, const schedule_step *step,
                        const thresholds_view *view);

/* The number of errors, not rounded, whose syndrome has this weight on average; at most r. */
double thresholds_errors_behind(uint32_t r, uint32_t d, uint32_t weight);
